// Package place takes a restaurant or a shop from draft to live.
//
// A place is one item, changed by pure methods of [Place] and stored under
// optimistic locking. Each submission marks blocks as pending and begins a new
// run: one execution of the state machine of the place's kind. The steps of an
// earlier run find that they are not the current one and do nothing, so of two
// revisions in flight the newer stands.
//
// The places table is read by key, and listed through sharded indexes:
//
//	pk                          sk  holds
//	place#<id>                  -   a place
//	origin#<source and its ID>  -   which place that is, and what the source sent last
//	funnel#<shard>              -   counts of places, by state and by blocker
//	launches#<shard>            -   counts of launched places, by the time that took
//
// The runs table stays small, since it is queried every minute:
//
//	shard#<n>  <place id>  a run that has not finished
//
// What is too large for the item lies in the bucket, at places/docs/<hash>, and
// photos and documents at places/files/<hash>.
package place
