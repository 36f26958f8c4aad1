package e2e_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"testing"

	"tiffin/shared/place/attachment"
	"tiffin/shared/place/block"
)

func TestPlaceUploads(t *testing.T) {
	c := newCity(t, nil)
	owner, stranger := c.stack.As(t, "cafe-1", "partner", ""), c.stack.As(t, "cafe-2", "partner", "")
	path := c.post(c.staff, restaurant("a", fields{"owner": "cafe-1"}))
	var photo bytes.Buffer
	if err := png.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 6))); err != nil {
		t.Fatal(err)
	}

	c.scenario("a photo is checked by content, and its copy outlives the upload", func(c city) {
		id, url := c.upload(owner, []byte("<html>"))
		list := []fields{{"upload_id": id}}
		c.same(trouble(c.edit(owner, path, block.Photos, list)), "ready; photos invalid not_an_image")
		owner.OK(c, "PUT", url, photo.Bytes(), nil)
		c.same(trouble(c.edit(owner, path, block.Photos, list)), "ready")

		owner.OK(c, "PUT", url, "<html>", nil)
		another, _ := c.upload(c.staff, photo.Bytes())
		p := c.edit(c.staff, path, block.Photos, append(list, fields{"upload_id": another}))
		var files []attachment.File
		if err := json.Unmarshal(p.Blocks[block.Photos].Value, &files); err != nil || len(files) != 2 {
			c.Fatalf("%s: got %v, %v", trouble(p), files, err)
		}
		c.same(owner.Call(c, "GET", files[0].URL, nil).Body, photo.Bytes())
	})

	c.scenario("only its maker can use an upload", func(c city) {
		id, _ := c.upload(stranger, []byte("%PDF-1.7\n%%EOF"))
		c.contains(trouble(c.edit(owner, path, block.Documents, []fields{{"upload_id": id}})), "documents invalid unknown_upload")
		c.contains(trouble(c.edit(owner, path, block.Schedule, fields{"upload_id": id})), "schedule invalid unknown_upload")
	})

	c.scenario("any block can be an upload", func(c city) {
		id, _ := c.upload(owner, []byte("\ufeff"+`{"hours": "24/7"}`))
		c.contains(c.edit(owner, path, block.Schedule, fields{"upload_id": id}).Blocks[block.Schedule].Value, "24/7")
	})

	c.scenario("a menu can be a spreadsheet, whose faults name their rows", func(c city) {
		id, url := c.upload(owner, []byte("Spring menu\nDish;Price\nCaldo;2,40\nPolvo;dear\n"))
		c.contains(c.edit(owner, path, block.Menu, fields{"upload_id": id}).Blocks[block.Menu].Problems, "Row 4:")
		owner.OK(c, "PUT", url, "Dish;Price\nCaldo;2,40\n", nil)
		c.contains(c.edit(owner, path, block.Menu, fields{"upload_id": id}).Blocks[block.Menu].Value, `"price_minor":240`)

		id, _ = c.upload(owner, []byte("Dish;Price\nP\xe3o;1\n"))
		c.contains(c.edit(owner, path, block.Menu, fields{"upload_id": id}).Blocks[block.Menu].Problems, "UTF-8")
	})
}
