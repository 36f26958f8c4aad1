// Package menu checks a restaurant's menu: its dishes, their prices, and the
// groups of options that a guest chooses from.
package menu

import (
	"net/url"
	"strings"

	"tiffin/shared/place/field"
	"tiffin/shared/place/money"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

// The limits of the block.
const (
	MaxItems       = 20_000 // and as many categories, and option groups
	MaxOptions     = 100_000
	MaxLevels      = 6   // of option groups, one inside another
	MaxOffered     = 100 // option groups on one dish or option
	MaxDescription = 2_000
	maxPhoto       = 2_000
)

// Menu is the block's normalised value.
type Menu struct {
	Currency     money.Currency `json:"currency"`
	Categories   []Category     `json:"categories"`
	OptionGroups []Group        `json:"option_groups"`
}

// Category is a section of a menu.
type Category struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Items []Item `json:"items"`
}

// Item is a dish. Its ID is unique in the whole menu.
type Item struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	PriceMinor   int64    `json:"price_minor"`
	Description  string   `json:"description,omitempty"`
	Photo        string   `json:"photo,omitempty"` // a web address, or an ID
	OptionGroups []string `json:"option_groups"`
}

// Group is a choice of from Min to Max of its options.
type Group struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Options []Option `json:"options"`
}

// Option is one thing to choose, and may open further groups. Its ID is unique
// in its group.
type Option struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	PriceMinor   int64    `json:"price_minor"`
	OptionGroups []string `json:"option_groups"`
}

// Check returns the block's menu, which is of use only if the currency is known
// and there are no faults.
func Check(in Input, currency money.Currency) (menu Menu, faults, warnings problem.Faults) {
	c := checker{currency: currency, items: field.IDs{}, groups: field.IDs{}}
	if !c.sized(in) {
		return Menu{}, c.faults, nil
	}
	menu = Menu{currency, make([]Category, len(in.Categories)), make([]Group, len(in.OptionGroups))}
	// Every group's ID comes first, since a group may be offered before it is listed.
	for i, group := range in.OptionGroups {
		menu.OptionGroups[i].ID = c.groups.Claim(&c.faults, groupsAt.At(i, "id"), "The option group's ID", group.ID)
	}
	categories := field.IDs{}
	for i, category := range in.Categories {
		menu.Categories[i] = c.category(categoriesAt.At(i), category, categories)
	}
	for i, group := range in.OptionGroups {
		c.group(groupsAt.At(i), group, &menu.OptionGroups[i])
	}
	checkNesting(&c.faults, menu.OptionGroups)
	return menu, c.faults, c.warnings
}

const (
	categoriesAt problem.Pointer = "/categories"
	groupsAt     problem.Pointer = "/option_groups"
)

type checker struct {
	currency         money.Currency
	items, groups    field.IDs
	faults, warnings problem.Faults
}

// sized reports whether the menu is small enough to look into.
func (c *checker) sized(in Input) bool {
	items, options := 0, 0
	for _, category := range in.Categories {
		items += len(category.Items)
	}
	for _, group := range in.OptionGroups {
		options += len(group.Options)
	}
	limit := func(at problem.Pointer, what string, count, most int) {
		if count > most {
			c.faults.Add(at, "too_many", "The menu has %d %s; the most is %d.", count, what, most)
		}
	}
	limit(categoriesAt, "categories", len(in.Categories), MaxItems)
	limit(categoriesAt, "dishes", items, MaxItems)
	limit(groupsAt, "option groups", len(in.OptionGroups), MaxItems)
	limit(groupsAt, "options", options, MaxOptions)
	small := len(c.faults) == 0
	if items == 0 {
		c.faults.Add(categoriesAt, "required", "The menu needs at least one dish.")
	}
	return small
}

func (c *checker) category(at problem.Pointer, in CategoryInput, ids field.IDs) Category {
	category := Category{
		ID:    ids.Claim(&c.faults, at.At("id"), "The category's ID", in.ID),
		Name:  field.Required(&c.faults, at.At("name"), "The category's name", in.Name, field.MaxName),
		Items: make([]Item, len(in.Items)),
	}
	for i, item := range in.Items {
		at := at.At("items", i)
		category.Items[i] = Item{
			ID:           c.items.Claim(&c.faults, at.At("id"), "The dish's ID", item.ID),
			Name:         field.Required(&c.faults, at.At("name"), "The dish's name", item.Name, field.MaxName),
			PriceMinor:   c.price(at.At("price"), item.Price),
			Description:  field.Paragraphs(&c.faults, at.At("description"), "The description", item.Description, MaxDescription),
			Photo:        c.photo(at.At("photo"), item.Photo),
			OptionGroups: c.offered(at.At("option_groups"), item.OptionGroups),
		}
	}
	return category
}

func (c *checker) group(at problem.Pointer, in GroupInput, group *Group) {
	group.Name = field.Required(&c.faults, at.At("name"), "The option group's name", in.Name, field.MaxName)
	group.Min, group.Max = c.choices(at, in)
	group.Options = make([]Option, len(in.Options))
	ids := field.IDs{}
	for i, option := range in.Options {
		at := at.At("options", i)
		group.Options[i] = Option{
			ID:           ids.Claim(&c.faults, at.At("id"), "The option's ID", option.ID),
			Name:         field.Required(&c.faults, at.At("name"), "The option's name", option.Name, field.MaxName),
			OptionGroups: c.offered(at.At("option_groups"), option.OptionGroups),
		}
		if !field.Blank(option.Price) {
			group.Options[i].PriceMinor = c.price(at.At("price"), option.Price)
		}
	}
}

// choices returns how few and how many of a group's options a guest may choose.
func (c *checker) choices(at problem.Pointer, in GroupInput) (least, most int) {
	if !field.Blank(in.Min) {
		least, _ = field.Whole(&c.faults, at.At("min"), "The least number of choices", in.Min, 0, MaxOptions)
	}
	most, limited := len(in.Options), false
	if !field.Blank(in.Max) {
		most, limited = field.Whole(&c.faults, at.At("max"), "The greatest number of choices", in.Max, 0, MaxOptions)
	}
	if limited && least > most {
		c.faults.Add(at.At("min"), "min_above_max", "In %.40q a guest must choose at least %d but may choose at most %d. Lower min or raise max.", in.Name, least, most)
	}
	switch options := len(in.Options); {
	case options == 0 && least > 0:
		c.faults.Add(at.At("options"), "required", "%.40q must be chosen from but has no options. Add some, or set min to 0.", in.Name)
	case least > options:
		c.faults.Add(at.At("min"), "min_above_options", "In %.40q a guest must choose %d of only %d options. Lower min or add options.", in.Name, least, options)
	case options == 0 || limited && most == 0:
		c.warnings.Add(at, "nothing_to_choose", "A guest can choose nothing from %.40q.", in.Name)
	}
	return least, most
}

// offered returns the IDs of the groups that a dish or an option offers.
func (c *checker) offered(at problem.Pointer, in []jsonin.Text) []string {
	if len(in) > MaxOffered {
		c.faults.Add(at, "too_many", "%d option groups are offered here; the most is %d.", len(in), MaxOffered)
		return nil
	}
	ids, seen := make([]string, len(in)), field.IDs{}
	for i, text := range in {
		ids[i] = seen.Claim(&c.faults, at.At(i), "The option group", text)
		if _, listed := c.groups[ids[i]]; !listed && ids[i] != "" {
			c.faults.Add(at.At(i), "unknown_option_group", "No option group has the ID %.40q. Add it to the menu's option_groups, or remove it here.", ids[i])
		}
	}
	return ids
}

func (c *checker) price(at problem.Pointer, text jsonin.Text) int64 {
	minor, faults := c.currency.Parse(string(text))
	c.faults.Nest(at, faults)
	return minor
}

// photo lets no scheme but the web's through, since apps will open it.
func (c *checker) photo(at problem.Pointer, text string) string {
	photo := field.Line(&c.faults, at, "The photo's address", text, maxPhoto)
	if strings.Contains(photo, ":") {
		if link, err := url.Parse(photo); err != nil || link.Host == "" || link.Scheme != "https" && link.Scheme != "http" {
			c.faults.Add(at, "bad_photo", "%.40q is not a web address. It should begin with https://.", photo)
		}
	}
	return photo
}
