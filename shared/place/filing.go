package place

import (
	"slices"
	"strings"

	"tiffin/shared/place/block"
)

// filing is the place as lists and the funnel know it. It is brought up to date
// when a run begins or ends and when someone acts, and not by each step, which
// would write to every index a dozen times a run.
type filing struct {
	State    State        `dynamodbav:"state"`
	Region   string       `dynamodbav:"region,omitempty"`
	Owner    string       `dynamodbav:"owner,omitempty"` // as in keys
	Blockers []block.Name `dynamodbav:"blockers,omitempty"`
	Unplaced bool         `dynamodbav:"unplaced,omitempty"` // its point is in no region
}

func (p *Place) filing() filing {
	return filing{p.State, p.Home.Region, ownerKey(p.Owner), p.HeldBackBy(), p.Site.Located && p.Site.Region == ""}
}

func (p *Place) file() { p.Filed = p.filing() }

// heldBack are the states of a place that is on its way to being ready.
var heldBack = []State{Draft, Candidate, Onboarding}

// HeldBackBy returns the blocks that keep the place from becoming ready.
func (p *Place) HeldBackBy() []block.Name {
	if !slices.Contains(heldBack, p.State) {
		return nil
	}
	return p.Blockers()
}

// facets writes the filing as one short attribute, which every index projects.
// A list can then apply all its filters without reading places.
func (f filing) facets() string {
	facets := " " + facet("s", f.State) + facet("r", f.Region) + facet("o", f.Owner)
	for _, b := range f.Blockers {
		facets += facet("b", b)
	}
	return facets
}

func facet[T ~string](name string, value T) string {
	if value == "" {
		return ""
	}
	return name + ":" + string(value) + " "
}

// covers reports whether facets has every facet of wanted.
func covers(facets, wanted string) bool {
	for one := range strings.FieldsSeq(wanted) {
		if !strings.Contains(facets, " "+one+" ") {
			return false
		}
	}
	return true
}

// The indexes of the places table. The value that keys the first and the last is "-".
const (
	allIndex      = "all"
	stateIndex    = "state"
	regionIndex   = "region"
	ownerIndex    = "owner"
	unplacedIndex = "unplaced"
)

type indexKeys struct {
	Facets     string `dynamodbav:"facets"`
	AllPK      string `dynamodbav:"all_pk"`
	AllSK      string `dynamodbav:"all_sk"`
	StatePK    string `dynamodbav:"state_pk"`
	StateSK    string `dynamodbav:"state_sk"`
	RegionPK   string `dynamodbav:"region_pk,omitempty"`
	RegionSK   string `dynamodbav:"region_sk,omitempty"`
	OwnerPK    string `dynamodbav:"owner_pk,omitempty"`
	OwnerSK    string `dynamodbav:"owner_sk,omitempty"`
	UnplacedPK string `dynamodbav:"unplaced_pk,omitempty"`
	UnplacedSK string `dynamodbav:"unplaced_sk,omitempty"`
}

func (p *Place) indexKeys() indexKeys {
	under := func(value string) (pk, sk string) {
		if value == "" {
			return "", ""
		}
		return indexPartition(value, p.ID.Shard(indexShards)), position(p.Created, p.ID)
	}
	keys := indexKeys{Facets: p.Filed.facets()}
	keys.AllPK, keys.AllSK = under("-")
	keys.StatePK, keys.StateSK = under(string(p.Filed.State))
	keys.RegionPK, keys.RegionSK = under(p.Filed.Region)
	keys.OwnerPK, keys.OwnerSK = under(p.Filed.Owner)
	if p.Filed.Unplaced {
		keys.UnplacedPK, keys.UnplacedSK = under("-")
	}
	return keys
}
