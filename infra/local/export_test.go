package local

import "tiffin/infra/local/trigger"

// FirstTimer lets a test run a schedule on a cadence of its own.
func (s *Stack) FirstTimer() trigger.Timer { return s.timers[0] }
