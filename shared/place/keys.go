package place

import (
	"strconv"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// Changing a number of shards strands the rows that are stored.
const (
	indexShards = 8
	runShards   = 4
	// Every transaction that moves a place adds to a counter, and two that share
	// an item conflict, so there are many.
	counterShards = 64
)

func placeKey(id ident.ID) dynamo.Key { return dynamo.Solo("place#" + id.String()) }

func originKey(source, externalID string) dynamo.Key {
	return dynamo.Solo("origin#" + ident.Derive(source, externalID).String())
}

func funnelKey(shard int) dynamo.Key   { return dynamo.Solo("funnel#" + strconv.Itoa(shard)) }
func launchesKey(shard int) dynamo.Key { return dynamo.Solo("launches#" + strconv.Itoa(shard)) }

func runPartition(shard int) string { return "shard#" + strconv.Itoa(shard) }

func runKey(id ident.ID) dynamo.Key {
	return dynamo.Key{PK: runPartition(id.Shard(runShards)), SK: id.String()}
}

func indexPartition(value string, shard int) string { return value + "#" + strconv.Itoa(shard) }

// position is a place's sort key in every index, and so the cursor of every list.
func position(created int64, id ident.ID) string {
	return strconv.FormatInt(created, 36) + id.String() // eight digits until 2059
}

func ownerKey(owner string) string {
	if owner == "" {
		return ""
	}
	return ident.Derive(owner).String()
}

func docKey(hash string) string { return "places/docs/" + hash }

// FileKey is where the bucket holds a photo or a document.
func FileKey(hash string) string { return "places/files/" + hash }
