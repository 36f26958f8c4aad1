package front

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tiffin/infra/local/template"
)

const (
	maxItemBytes         = 400 << 10
	maxPartitionKeyBytes = 2048
	maxSortKeyBytes      = 1024
)

// value is a DynamoDB attribute value, as it travels.
type value struct {
	S    *string  `json:",omitzero"`
	N    *string  `json:",omitzero"`
	B    []byte   `json:",omitzero"`
	BOOL *bool    `json:",omitzero"`
	NULL *bool    `json:",omitzero"`
	M    item     `json:",omitzero"`
	L    []value  `json:",omitzero"`
	SS   []string `json:",omitzero"`
	NS   []string `json:",omitzero"`
	BS   [][]byte `json:",omitzero"`
}

type item map[string]value

// size follows DynamoDB's rules, which both limits and prices go by.
func (it item) size() (bytes int) {
	for name, v := range it {
		bytes += len(name) + v.size()
	}
	return bytes
}

func (v value) size() (bytes int) {
	switch {
	case v.S != nil:
		return len(*v.S)
	case v.N != nil:
		return numberSize(*v.N)
	case v.BOOL != nil || v.NULL != nil:
		return 1
	case v.M != nil || v.L != nil:
		bytes = 3 + len(v.M) + len(v.L) + v.M.size()
	}
	for _, element := range v.L {
		bytes += element.size()
	}
	for _, s := range v.SS {
		bytes += len(s)
	}
	for _, n := range v.NS {
		bytes += numberSize(n)
	}
	for _, b := range v.BS {
		bytes += len(b)
	}
	return bytes + len(v.B)
}

func numberSize(n string) int {
	digits := strings.Trim(strings.Replace(n, ".", "", 1), "-0")
	return (len(digits)+1)/2 + 1
}

// key returns a value's type and content, if it is of a type that keys can have.
func (v value) key() (kind, content string) {
	switch {
	case v.S != nil:
		return "S", *v.S
	case v.N != nil:
		return "N", *v.N
	case v.B != nil:
		return "B", string(v.B)
	}
	return "", ""
}

// comparable reports whether the emulator compares values of this type rightly.
func (v value) comparable() bool { return v.S != nil || v.N != nil || v.BOOL != nil || v.NULL != nil }

// exact reports whether the value survives the emulator's float64 arithmetic.
func (v value) exact() bool {
	if v.N == nil {
		return true
	}
	n, err := strconv.ParseFloat(*v.N, 64)
	return err == nil && math.Abs(n) < 1<<53
}

func (v value) check() error {
	for _, set := range [][]string{v.SS, v.NS} {
		if set != nil && (len(set) == 0 || len(slices.Compact(slices.Sorted(slices.Values(set)))) < len(set)) {
			return errors.New("a set may not be empty or hold a value twice")
		}
	}
	for _, nested := range slices.AppendSeq(slices.Clip(v.L), maps.Values(v.M)) {
		if err := nested.check(); err != nil {
			return err
		}
	}
	return nil
}

func (it item) only(names ...string) item {
	kept := item{}
	for _, name := range names {
		if v, present := it[name]; present {
			kept[name] = v
		}
	}
	return kept
}

// identity tells apart items by the given keys.
func (it item) identity(keys template.Keys) [2]string {
	_, partition := it[keys.Partition].key()
	_, sort := it[keys.Sort].key()
	return [2]string{partition, sort}
}

// checkItem holds an item, or a key alone, to DynamoDB's limits.
func checkItem(table template.Table, it item) error {
	if size := it.size(); size > maxItemBytes {
		return fmt.Errorf("an item of %d bytes exceeds the maximum allowed size", size)
	}
	if err := errors.Join(value{M: it}.check(), checkKeys(table, table.Keys, it)); err != nil {
		return err
	}
	for _, index := range table.Indexes {
		if err := checkKeys(table, index.Keys, it); err != nil {
			return err
		}
	}
	if _, partition := it[table.Partition].key(); strings.Contains(partition, "|"+table.Types[table.Sort]+":") {
		return unsupported("a partition key that holds the emulator's separator; escape or hash outside text")
	}
	return nil
}

func checkKeys(table template.Table, keys template.Keys, it item) error {
	for i, name := range keys.Names() {
		v, present := it[name]
		limit := [...]int{maxPartitionKeyBytes, maxSortKeyBytes}[i]
		if kind, content := v.key(); present && (kind != table.Types[name] || content == "" || len(content) > limit) {
			return fmt.Errorf("the key attribute %s must be of type %s, with 1 to %d bytes", name, table.Types[name], limit)
		}
	}
	return nil
}

// project returns what an index holds of an item, or nil if it does not hold it.
func project(table template.Table, index template.Index, it item) item {
	if len(it.only(index.Names()...)) < len(index.Names()) {
		return nil
	}
	if index.Projection == "ALL" {
		return it
	}
	return it.only(slices.Concat(table.Names(), index.Names(), index.Include)...)
}
