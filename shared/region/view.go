package region

// View is a region as the API shows it.
type View struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	TimeZone string `json:"time_zone"`
	Country  string `json:"country"`
	Currency string `json:"currency"`
	// Box is the west, south, east and north of the boundary, if there is one.
	Box []float64 `json:"bbox,omitempty"`
}

// View returns the region for a reply.
func (r Region) View() View {
	view := View{ID: r.ID, Name: r.Name, TimeZone: r.TimeZone, Country: r.Country, Currency: r.Currency}
	if b := r.Boundary; b.Hash != "" {
		view.Box = []float64{b.West, b.South, b.East, b.North}
	}
	return view
}
