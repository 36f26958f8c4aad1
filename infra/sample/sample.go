// Package sample fills a local stack with a small made-up city, through the public API.
// No person, business or number in it is real.
package sample

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"tiffin/infra/client"
	"tiffin/infra/local"
)

// Name is the city, and Guide the courier from whose side it is best seen.
const (
	Name  = "Saffron Bay"
	Guide = "Mira Lind"
)

const (
	regionID = "saffron-bay"
	timeZone = "Europe/Helsinki"
	unit     = "eats"
	partner  = "harbour-kitchens"
	operator = "operator"
)

type object = map[string]any

// Person is an identity that has something to see in the city.
type Person struct{ Name, Scope, Sub, Unit string }

// People lists the city's couriers, its partner and its operator. The guide is first.
func People() []Person {
	var people []Person
	for _, c := range cast {
		people = append(people, Person{c.name, "courier", c.id, unit})
	}
	return append(people, Person{"Harbour Kitchens", "partner", partner, ""}, Person{"Operator", "operator", operator, ""})
}

// City is where to start looking.
type City struct {
	Operator, Courier client.Client
	Unfinished        string // the ID of a place with lights of every colour
}

// builder keeps its first error, so that the steps read as a story.
type builder struct {
	ctx   context.Context
	stack *local.Stack
	staff client.Client
	now   time.Time // in the city
	err   error
}

// Fill builds the city in a stack, and returns once it has settled.
func Fill(ctx context.Context, stack *local.Stack) (City, error) {
	zone, err := time.LoadLocation(timeZone)
	if err != nil {
		return City{}, err
	}
	b := &builder{ctx: ctx, stack: stack, now: time.Now().In(zone)}
	b.staff = b.as(operator, "operator")
	b.call(b.staff, http.MethodPut, "/v1/regions/"+regionID, object{
		"name": Name, "time_zone": timeZone, "country": "FI", "currency": "EUR",
		"boundary": polygon(24.80, 59.95, 24.88, 59.925, 24.99, 59.93, 25.06, 59.965, 25.03, 60.005, 24.93, 60.02, 24.83, 60.0),
	})
	city := City{Operator: b.staff, Courier: b.couriers(), Unfinished: b.places()}
	b.settle()
	return city, b.err
}

func (b *builder) as(subject, scope string) client.Client {
	c := client.Client{URL: b.stack.URL}
	if b.err == nil {
		c.Token, b.err = b.stack.Token(local.Identity{Subject: subject, Scope: scope, Unit: unit})
	}
	return c
}

// call returns the id of the reply, if it has one.
func (b *builder) call(c client.Client, method, path string, body any) string {
	var reply struct{ ID string }
	if b.err == nil {
		if err := c.Call(b.ctx, method, path, body, &reply); err != nil {
			b.err = fmt.Errorf("%s %s: %w", method, path, err)
		}
	}
	return reply.ID
}

// settle gives up on work that cannot end, such as pushes for a gateway that is down.
func (b *builder) settle() {
	if b.err == nil {
		ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
		defer cancel()
		b.err = b.stack.Settle(ctx)
	}
}

// polygon closes a ring of longitudes and latitudes.
func polygon(numbers ...float64) object {
	var ring [][]float64
	for i := 0; i < len(numbers); i += 2 {
		ring = append(ring, numbers[i:i+2])
	}
	return object{"type": "Polygon", "coordinates": [][][]float64{append(ring, ring[0])}}
}
