package template

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// ignored is the type of a property that is known and has no local meaning.
type ignored = json.RawMessage

type object = map[string]any

// document is a template before anything is resolved. As in CloudFormation,
// every scalar is a string.
type document struct {
	Parameters map[string]parameter
	Conditions object
	Globals    struct{ Function object }
	Resources  map[string]declaration
	Outputs    map[string]struct {
		Condition           string
		Value               any
		Description, Export ignored
	}

	AWSTemplateFormatVersion, Transform, Description, Metadata, Rules ignored
}

type declaration struct {
	Type       string
	Condition  string
	Properties object
	Metadata   object

	DeletionPolicy, UpdateReplacePolicy string
	DependsOn                           ignored
}

type parameter struct {
	Type                  string
	Default               *string
	AllowedPattern        string
	AllowedValues         []string
	MinValue              *float64 `json:",string"`
	MaxValue              *float64 `json:",string"`
	MinLength             int      `json:",string"`
	MaxLength             *int     `json:",string"`
	ConstraintDescription string

	Description, NoEcho ignored
}

func parseDocument(source []byte) (*document, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return nil, err
	}
	if len(root.Content) == 0 {
		return nil, errors.New("the template is empty")
	}
	spellOut(&root)
	var tree any
	if err := root.Decode(&tree); err != nil {
		return nil, err
	}
	doc := new(document)
	return doc, decode(tree, doc)
}

// spellOut turns each short form, such as !Ref X, into its long one, and each
// scalar into a string. Anchors and merges are left to the YAML library.
func spellOut(n *yaml.Node) {
	for _, child := range n.Content {
		spellOut(child)
	}
	name, short := strings.CutPrefix(n.Tag, "!")
	short = short && !strings.HasPrefix(name, "!")
	if n.Kind == yaml.ScalarNode && n.Tag != "!!merge" && n.Tag != "!!null" {
		n.Tag = "!!str"
	}
	if !short {
		return
	}
	if name != "Ref" && name != "Condition" {
		name = "Fn::" + name
	}
	argument := yaml.Node{Kind: n.Kind, Value: n.Value, Content: n.Content}
	if n.Kind == yaml.ScalarNode {
		argument.Tag = "!!str"
	}
	*n = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: name}, &argument}}
}

// decode fills a struct from a tree, and refuses a key that the struct lacks.
func decode(tree, into any) error {
	data, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func (d *document) parameterValues(settings Settings) (map[string]string, error) {
	for _, name := range sortedKeys(settings.Params) {
		if _, declared := d.Parameters[name]; !declared {
			return nil, fmt.Errorf("there is no parameter %s; there are %s", name, strings.Join(sortedKeys(d.Parameters), ", "))
		}
	}
	values := map[string]string{}
	for _, name := range sortedKeys(d.Parameters) {
		p := d.Parameters[name]
		value, given := settings.Params[name]
		if !given {
			value, given = settings.Defaults[name]
		}
		if !given {
			if p.Default == nil {
				return nil, fmt.Errorf("parameter %s needs a value", name)
			}
			value = *p.Default
		}
		if err := p.check(value); err != nil {
			return nil, fmt.Errorf("parameter %s: %w", name, err)
		}
		values[name] = value
	}
	return values, nil
}

const listType = "CommaDelimitedList"

func splitList(value string) []string {
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func (p parameter) check(value string) error {
	items := []string{value}
	switch p.Type {
	case "String":
		if n := utf8.RuneCountInString(value); n < p.MinLength || p.MaxLength != nil && n > *p.MaxLength {
			return p.refuse(value, "is too short or too long")
		}
	case "Number":
		switch number, err := strconv.ParseFloat(value, 64); {
		case err != nil:
			return p.refuse(value, "is not a number")
		case p.MinValue != nil && number < *p.MinValue:
			return p.refuse(value, fmt.Sprint("is below ", *p.MinValue))
		case p.MaxValue != nil && number > *p.MaxValue:
			return p.refuse(value, fmt.Sprint("is above ", *p.MaxValue))
		}
	case listType:
		items = splitList(value)
	default:
		return fmt.Errorf("unknown type %s", p.Type)
	}
	pattern, err := regexp.Compile("^(?:" + p.AllowedPattern + ")$")
	if err != nil {
		return err
	}
	for _, item := range items {
		if p.AllowedPattern != "" && !pattern.MatchString(item) {
			return p.refuse(item, "does not match "+p.AllowedPattern)
		}
		if p.AllowedValues != nil && !slices.Contains(p.AllowedValues, item) {
			return p.refuse(item, "is not one of "+strings.Join(p.AllowedValues, ", "))
		}
	}
	return nil
}

func (p parameter) refuse(value, why string) error {
	if p.ConstraintDescription != "" {
		why += ": " + p.ConstraintDescription
	}
	return fmt.Errorf("%q %s", value, why)
}
