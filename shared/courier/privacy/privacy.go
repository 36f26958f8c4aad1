// Package privacy decides what one courier may see of another. Every screen asks
// [See], at read time, so a change of mode shows on the next request.
package privacy

// Mode is a courier's own choice.
type Mode string

// The modes. A profile that does not exist has the zero Mode.
const (
	Anonymous Mode = "anonymous"
	Open      Mode = "open"
	Closed    Mode = "closed"
)

// Tie is how the viewer stands to the courier.
type Tie int

// The ties that matter to privacy. Merely following is no tie.
const (
	Stranger Tie = iota
	Friend
	Blocked // by either of them
	Self
)

// Sight is how much a viewer sees. Each level includes those before it.
type Sight int

const (
	// Hidden is nothing: the profile answers as one that does not exist.
	Hidden Sight = iota
	// Outline is the name, the photo and the relation. The courier shows in lists
	// of relations and in notices addressed to the viewer, and is masked on boards.
	Outline
	// Full adds statistics, counts, board rows and feed items.
	Full
	// Public adds being found by search.
	Public
)

// See returns what a viewer with the given tie sees of a courier in the given mode.
func See(mode Mode, tie Tie) Sight {
	switch {
	case mode == "" || tie == Blocked:
		return Hidden
	case mode == Open:
		return Public
	case tie == Self, mode == Closed && tie == Friend:
		return Full
	case mode == Closed:
		return Outline
	default:
		return Hidden
	}
}
