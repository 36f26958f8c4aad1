package attachment

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"tiffin/shared/platform/problem"
)

func TestFilesAreToldByContent(t *testing.T) {
	var asPNG, asJPEG bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 40, 30))
	if png.Encode(&asPNG, picture) != nil || jpeg.Encode(&asJPEG, picture, nil) != nil {
		t.Fatal("cannot encode the picture")
	}
	vast := slices.Clone(asPNG.Bytes())
	binary.BigEndian.PutUint64(vast[16:], 20_000<<32|20_000)
	binary.BigEndian.PutUint32(vast[29:], crc32.ChecksumIEEE(vast[12:29]))
	onePixel := "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

	verdict := func(file File, faults problem.Faults) string {
		if len(faults) > 0 {
			return faults[0].Code
		}
		return file.MediaType
	}
	for _, c := range []struct{ data, photo, document string }{
		{asPNG.String(), "image/png", "image/png"},
		{asJPEG.String(), "image/jpeg", "image/jpeg"},
		{onePixel, "image/webp", "image/webp"},
		{asPNG.String()[:50], "damaged_file", "damaged_file"},
		{string(vast), "too_large", "too_large"},
		{"%PDF-1.7\n%%EOF\n", "not_an_image", "application/pdf"},
		{"%PDF-1.7\n1 0 obj", "not_an_image", "damaged_file"},
		{`<svg xmlns="http://www.w3.org/2000/svg"/>`, "not_an_image", "not_a_document"},
	} {
		if photo, document := verdict(Photo([]byte(c.data))), verdict(Document([]byte(c.data))); photo != c.photo || document != c.document {
			t.Errorf("%.12q: got %s and %s, want %s and %s", c.data, photo, document, c.photo, c.document)
		}
	}
}
