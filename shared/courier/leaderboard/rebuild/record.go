package rebuild

import (
	"encoding/binary"
	"errors"
	"unique"

	"tiffin/shared/platform/ident"
)

// recordFormat is the first byte of a part. Each record is then the identity's hash, the
// profile ID, the day, the orders as 4 big-endian bytes, and two strings, each after a
// byte of length.
const recordFormat = 1

const fixedRecordSize = 2*ident.Size + 1 + 4

// record is a clean row. It holds nothing from which to tell who the courier is.
type record struct {
	identity, profile ident.ID
	day, orders       int
	region, vehicle   string // up to 255 bytes
}

func encodeRecords(records []record) []byte {
	data := []byte{recordFormat}
	for _, r := range records {
		data = append(append(append(data, r.identity[:]...), r.profile[:]...), byte(r.day))
		data = binary.BigEndian.AppendUint32(data, uint32(r.orders))
		for _, text := range []string{r.region, r.vehicle} {
			data = append(append(data, byte(len(text))), text...)
		}
	}
	return data
}

var errBadPart = errors.New("a part of the stats is damaged or in an unknown format")

func decodeRecords(data []byte, visit func(record)) error {
	if len(data) == 0 || data[0] != recordFormat {
		return errBadPart
	}
	for data = data[1:]; len(data) > 0; {
		if len(data) < fixedRecordSize || data[2*ident.Size] > 6 {
			return errBadPart
		}
		r := record{
			identity: ident.ID(data), profile: ident.ID(data[ident.Size:]),
			day: int(data[2*ident.Size]), orders: int(binary.BigEndian.Uint32(data[2*ident.Size+1:])),
		}
		data = data[fixedRecordSize:]
		for _, text := range []*string{&r.region, &r.vehicle} {
			if len(data) == 0 || len(data) <= int(data[0]) {
				return errBadPart
			}
			end := 1 + int(data[0])
			*text, data = unique.Make(string(data[1:end])).Value(), data[end:]
		}
		visit(r)
	}
	return nil
}
