package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"time"

	"github.com/xuri/excelize/v2"
)

// All of these inputs are made up.

func region(name string, boundary fields) fields {
	return fields{"name": name, "time_zone": "Europe/Helsinki", "country": "FI", "currency": "EUR", "boundary": boundary}
}

// restaurant is a draft with all that launching needs.
func restaurant(n int) fields {
	return fields{
		"source": "crm", "external_id": n, "name": fmt.Sprint("Canteen ", n),
		"address":  fields{"lat": 60.5, "lon": 24.5},
		"contacts": fields{"phone": "041 2345678", "email": "owner@example.com"},
		"legal":    fields{"name": "Canteens Oy", "country": "FI", "tax_id": "9999999-2"},
		"contract": fields{"signed": true, "commission_percent": 18},
		"schedule": fields{"hours": "Mo-Su 10:00-22:00"},
		"zones":    fields{"radius_m": 2000},
		"menu":     fields{"categories": []fields{{"id": "c", "name": "Mains", "items": goods(1, "id")}}},
	}
}

// dump is a competitor's list: a name, a brand, a point and hours for each place.
func dump(places int) []byte {
	file := []byte("external_id,name,brand,lat,lon,hours\n")
	for n := range places {
		file = fmt.Appendf(file, "%06d,Café %[1]d,Chain %d,60.%04d,24.%04d,Mo-Fr %d:00-22:00; Sa 10:00-02:00\n", n, n%5000, 1+n%9973, 1+n%9967, 6+n%5)
	}
	return file
}

func goods(n int, key string) []fields {
	list := make([]fields, n)
	for i := range list {
		list[i] = fields{key: i, "name": fmt.Sprint("Something to eat, number ", i), "price": "4.50"}
	}
	return list
}

// circles returns n polygons around a point at latitude 60.5.
func circles(n, points int, lon float64) fields {
	features := make([]fields, n)
	for i := range features {
		ring := make([][2]float64, points)
		for p := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(p%(points-1)) / float64(points-1))
			radius := 0.2 + float64(i)/1000
			ring[p] = [2]float64{math.Round((lon+radius*cos)*1e6) / 1e6, math.Round((60.5+radius*sin)*1e6) / 1e6}
		}
		features[i] = fields{"type": "Feature", "properties": fields{}, "geometry": fields{"type": "Polygon", "coordinates": [][][2]float64{ring}}}
	}
	return fields{"type": "FeatureCollection", "features": features}
}

// picture is a blank, square PNG at 8 bytes a pixel, which is the most that one decodes to.
func picture(side int) []byte {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	check(encoder.Encode(&file, image.NewNRGBA64(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

func statsWorkbook(couriers, days int) []byte {
	book := excelize.NewFile()
	defer book.Close()
	sheet := book.GetSheetName(0)
	check(book.SetSheetRow(sheet, "A1", &[]any{"business_unit", "external_id", "region", "date", "orders"}))
	for n := range couriers * days {
		date := monday.AddDate(0, 0, -n/couriers).Format(time.DateOnly)
		check(book.SetSheetRow(sheet, fmt.Sprint("A", n+2), &[]any{unit, fmt.Sprint(n % couriers), "city", date, n % 30}))
	}
	return must(book.WriteToBuffer()).Bytes()
}
