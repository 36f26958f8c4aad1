// Package jsonin reads JSON that comes from outside. Where encoding/json stops
// at the first value of the wrong type, it names them all, each by its pointer.
package jsonin

import (
	"bytes"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"tiffin/shared/platform/problem"
)

// Decode fills the value that into points to. It returns the faults that make
// data unusable, and apart from them the fields that into has no place for,
// which the caller may refuse or merely warn of. Field names are exact.
func Decode(data []byte, into any) (faults, unknown problem.Faults) {
	if !utf8.Valid(data) {
		faults.Add("", "not_utf8", "The JSON is not UTF-8 text.")
		return faults, nil
	}
	var whole json.RawMessage
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &whole); err != nil {
		faults.Add("", "malformed_json", "This is not valid JSON: %v.", err)
		return faults, nil
	}
	var d decoder
	d.fill("", whole, reflect.ValueOf(into).Elem())
	return d.faults, d.unknown
}

type decoder struct{ faults, unknown problem.Faults }

func (d *decoder) fill(at problem.Pointer, raw json.RawMessage, into reflect.Value) {
	null := string(raw) == "null"
	switch target := into.Addr().Interface().(type) {
	case optional:
		into = reflect.ValueOf(target.mark(null)).Elem()
		if !null {
			d.fill(at, raw, into)
		}
		return
	case json.Unmarshaler, encoding.TextUnmarshaler:
		d.unmarshal(at, raw, target, into.Type())
		return
	}
	if null {
		return
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		d.fill(at, raw, into.Elem())
	case reflect.Struct:
		d.fillStruct(at, raw, into)
	case reflect.Slice:
		var elements []json.RawMessage
		if d.unmarshal(at, raw, &elements, into.Type()) {
			into.Set(reflect.MakeSlice(into.Type(), len(elements), len(elements)))
			for i, element := range elements {
				d.fill(at.At(i), element, into.Index(i))
			}
		}
	default:
		d.unmarshal(at, raw, into.Addr().Interface(), into.Type())
	}
}

func (d *decoder) fillStruct(at problem.Pointer, raw json.RawMessage, into reflect.Value) {
	var members map[string]json.RawMessage
	if !d.unmarshal(at, raw, &members, into.Type()) {
		return
	}
	for _, field := range reflect.VisibleFields(into.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if member, ok := members[name]; ok && name != "" && name != "-" {
			d.fill(at.At(name), member, into.FieldByIndex(field.Index))
			delete(members, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		const longest = 80
		if runes := []rune(name); len(runes) > longest {
			name = string(runes[:longest])
		}
		d.unknown.Add(at.At(name), "unknown_field", "There is no field %q.", name)
	}
}

func (d *decoder) unmarshal(at problem.Pointer, raw json.RawMessage, into any, want reflect.Type) bool {
	err := json.Unmarshal(raw, into)
	if err != nil {
		d.faults.Add(at, "wrong_type", "This must be %s.", describe(want))
	}
	return err == nil
}

// Describer lets a type that unmarshals itself say what it takes, as in
// "a time of day such as 22:00".
type Describer interface{ Describe() string }

func describe(t reflect.Type) string {
	switch value := reflect.New(t).Interface().(type) {
	case Describer:
		return value.Describe()
	case *time.Time:
		return "an RFC 3339 time such as 2026-03-01T12:00:00Z"
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct:
		return "an object"
	case reflect.Map:
		return "an object in which each value is " + describe(t.Elem())
	default:
		return "a whole number"
	}
}
