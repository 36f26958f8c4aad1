package menu

import "tiffin/shared/platform/jsonin"

// Input is the menu block as it is sent.
type Input struct {
	Categories   []CategoryInput `json:"categories"`
	OptionGroups []GroupInput    `json:"option_groups,omitempty"`
}

// CategoryInput is a [Category] as it is sent.
type CategoryInput struct {
	ID    jsonin.Text `json:"id"`
	Name  string      `json:"name"`
	Items []ItemInput `json:"items"`
}

// ItemInput is an [Item] as it is sent.
type ItemInput struct {
	ID           jsonin.Text   `json:"id"`
	Name         string        `json:"name"`
	Price        jsonin.Text   `json:"price"`
	Description  string        `json:"description,omitempty"`
	Photo        string        `json:"photo,omitempty"`
	OptionGroups []jsonin.Text `json:"option_groups,omitempty"`
}

// GroupInput is a [Group] as it is sent. Without Min the group is optional, and
// without Max all of its options may be chosen.
type GroupInput struct {
	ID      jsonin.Text   `json:"id"`
	Name    string        `json:"name"`
	Min     jsonin.Text   `json:"min,omitempty"`
	Max     jsonin.Text   `json:"max,omitempty"`
	Options []OptionInput `json:"options"`
}

// OptionInput is an [Option] as it is sent. Without a price it is free.
type OptionInput struct {
	ID           jsonin.Text   `json:"id"`
	Name         string        `json:"name"`
	Price        jsonin.Text   `json:"price,omitempty"`
	OptionGroups []jsonin.Text `json:"option_groups,omitempty"`
}
