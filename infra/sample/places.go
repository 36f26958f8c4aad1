package sample

import (
	"maps"
	"net/http"
)

// places returns the ID of the one that still needs work.
func (b *builder) places() (unfinished string) {
	submit := func(id, name string, lat, lon float64, changes object) string {
		draft := object{
			"source": "crm", "external_id": id, "name": name, "owner": partner,
			"address":  object{"text": "Quay Street, " + Name, "lat": lat, "lon": lon},
			"contacts": object{"email": id + "@example.com"},
			"legal":    object{"name": "Harbour Kitchens Oy", "country": "FI", "tax_id": "9999999-2"},
			"contract": object{"signed": true, "commission_percent": "18.5"},
			"schedule": object{"hours": "Mo-Fr 10:00-22:00; Sa,Su 11:00-02:00"},
			"zones":    object{"radius_m": 2500},
			"menu":     menu,
		}
		maps.Copy(draft, changes)
		maps.DeleteFunc(draft, func(_ string, value any) bool { return value == nil })
		return b.call(b.staff, http.MethodPost, "/v1/places", draft)
	}
	live := []string{
		submit("lantern", "Lantern Noodles", 59.972, 24.93, object{"zones": polygon(24.88, 59.955, 24.97, 59.95, 24.99, 59.985, 24.9, 59.995)}),
		submit("corner", "Corner Pantry", 59.965, 24.97, object{"kind": "shop", "menu": nil, "assortment": assortment}),
	}
	submit("dumpling", "Dumpling Depot", 59.985, 24.9, nil)
	submit("ferry", "Ferry Grill", 59.96, 24.87, object{"menu": nil, "legal": nil})
	submit("lighthouse", "Lighthouse Soup", 59.8, 24.6, nil) // outside the city
	submit("nameless", "", 59.97, 24.95, object{"name": nil})
	unfinished = submit("cardamom", "Cardamom Café", 59.978, 24.955, object{
		"schedule": object{"hours": "Mo-Fr 8:00-2x:00"},
		"contract": object{"signed": false, "commission_percent": "15"},
		"zones":    nil,
	})
	b.settle()
	for _, id := range live {
		b.call(b.staff, http.MethodPost, "/v1/places/"+id+"/launch", nil)
	}
	return unfinished
}

var menu = object{
	"categories": []object{
		{"id": "bowls", "name": "Bowls", "items": []object{
			{"id": "sesame", "name": "Sesame noodles", "price": "11.50", "option_groups": []string{"size"}},
			{"id": "salmon", "name": "Salmon soup", "price": "12.90", "description": "With dill and rye bread."},
		}},
		{"id": "sweet", "name": "Sweet", "items": []object{{"id": "bun", "name": "Cardamom bun", "price": "3.80"}}},
	},
	"option_groups": []object{{"id": "size", "name": "Size", "min": 1, "max": 1, "options": []object{
		{"id": "regular", "name": "Regular", "price": "0"},
		{"id": "large", "name": "Large", "price": "2.50"},
	}}},
}

var assortment = object{"products": []object{
	{"sku": "001", "name": "Oat milk", "price": "2.19", "unit": "l"},
	{"sku": "002", "name": "Rye bread", "price": "2.95"},
}}
