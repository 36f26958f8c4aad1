// Package attachment tells photos and documents by their content, since an
// upload's name and headers are whatever its sender chose.
package attachment

import (
	"bytes"
	"image"
	_ "image/jpeg" // the formats that a photo may have
	_ "image/png"

	_ "golang.org/x/image/webp" // and this

	"tiffin/shared/platform/problem"
)

// The limits of a block of photos or documents.
const (
	MaxFiles = 50
	MaxBytes = 25 << 20
	// MaxPixels bounds the memory of decoding, here and in every app that shows the photo.
	MaxPixels = 64_000_000
)

// Input is one photo or document as it is sent.
type Input struct {
	UploadID string `json:"upload_id"`
	Title    string `json:"title"`
}

// File is one photo or document that has been checked.
type File struct {
	UploadID  string `json:"upload_id"`
	Title     string `json:"title,omitempty"`
	Key       string `json:"key"` // of the checked copy, in the bucket
	MediaType string `json:"media_type"`
	Size      int    `json:"size"`
	Width     int    `json:"width,omitempty"`
	Height    int    `json:"height,omitempty"`
	URL       string `json:"url,omitempty"` // made for each reply, as it expires
}

// Photo describes a JPEG, PNG or WebP. It decodes all of it, to catch a file that was cut short.
func Photo(data []byte) (file File, faults problem.Faults) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil || format != "jpeg" && format != "png" && format != "webp":
		faults.Add("", "not_an_image", "This file is not a JPEG, PNG or WebP image. Save it as one and upload it again.")
	case size.Width*size.Height > MaxPixels:
		faults.Add("", "too_large", "The image is %d by %d pixels; the most is %d megapixels.", size.Width, size.Height, MaxPixels/1_000_000)
	default:
		if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
			faults.Add("", "damaged_file", "The image is damaged or incomplete. Save it and upload it again.")
		}
	}
	return File{MediaType: "image/" + format, Size: len(data), Width: size.Width, Height: size.Height}, faults
}

// Document describes a PDF, or an image such as a scan.
func Document(data []byte) (file File, faults problem.Faults) {
	if bytes.HasPrefix(data, []byte("%PDF-")) {
		if !bytes.Contains(data, []byte("%%EOF")) {
			faults.Add("", "damaged_file", "The PDF is incomplete. Save it and upload it again.")
		}
		return File{MediaType: "application/pdf", Size: len(data)}, faults
	}
	if file, faults = Photo(data); len(faults) > 0 && faults[0].Code == "not_an_image" {
		faults[0] = problem.Fault{Code: "not_a_document", Message: "This file is not a PDF, JPEG, PNG or WebP. Save it as one and upload it again."}
	}
	return file, faults
}
