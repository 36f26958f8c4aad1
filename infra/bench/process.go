package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

var (
	parentLine = regexp.MustCompile(`PPid:\s+(\d+)`)
	peakLine   = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)
)

// peakMemory returns the most that any running process of a function has held, in MB.
// It reads /proc, so off Linux it gives 0.
func peakMemory(function string) (peak float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*") // the pattern is well formed
	for _, process := range processes {
		if program, _ := os.Readlink(process + "/exe"); filepath.Base(filepath.Dir(program)) != function {
			continue
		}
		status, _ := os.ReadFile(filepath.Clean(process + "/status")) // it may have ended
		parent, kilobytes := parentLine.FindSubmatch(status), peakLine.FindSubmatch(status)
		if parent != nil && kilobytes != nil && string(parent[1]) == fmt.Sprint(os.Getpid()) {
			n, _ := strconv.ParseFloat(string(kilobytes[1]), 64)
			peak = max(peak, n/1024)
		}
	}
	return peak
}

// processorTime is what this process and its ended children have used.
func processorTime() (used time.Duration) {
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		_ = syscall.Getrusage(who, &usage) // fails only for a bad argument
		used += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return used
}
