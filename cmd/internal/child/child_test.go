//go:build unix

package child

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnOldTickIsNotChargedToTheNextStart(t *testing.T) {
	deadline := (&Process{}).NewDeadline()
	deadline.Start(time.Hour)
	deadline.timer.Stop()
	// Its last slice has only begun.
	deadline.meter, deadline.elapsed, deadline.due = newMeter(os.Getpid()), 2*time.Hour, time.Now().Add(time.Hour)
	deadline.tick()
	if deadline.Stop() || deadline.elapsed != 2*time.Hour {
		t.Error("the slice was counted at once")
	}
}

func TestABusyMachineIsBlamedOnlyWhenItMayBeTheCause(t *testing.T) {
	const ms = time.Millisecond
	for want, last := range map[string]reading{
		"It had 1.90s of processor time.":                   {ran: 1900 * ms, waited: 9000 * ms},
		"It had 0.02s of processor time, and spent most of": {ran: 20 * ms, waited: ms},
		"waiting for input, the machine is too busy":        {ran: 200 * ms, waited: 9000 * ms},
	} {
		got := (&Deadline{limit: 2 * time.Second, reading: last}).Account()
		if !strings.Contains(got, want) || strings.Contains(got, "busy") != strings.Contains(want, "busy") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASystemWithNoMeterGivesAllOfAProgramsTime(t *testing.T) {
	program, err := Find([]string{"true"}, "")
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Start(nil)
	if err != nil {
		t.Fatal(err)
	}
	process.Kill()
	got := (&Deadline{process: process, limit: time.Minute}).Account()
	if !strings.Contains(got, "of processor time since it started. Unless") {
		t.Errorf("got %q", got)
	}
}

func TestWhatKeepsAScriptFromStartingIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"#!/bin/sh\r\necho\r\n":         "Windows (CRLF) line ends",
		"#!/usr/bin/env sh\r\necho\r\n": "Windows (CRLF) line ends",
		"echo\r\n":                      "needs a #! line that names an installed interpreter",
		"\ufeff#!/bin/sh\necho\n":       "byte-order mark",
		"#!/no/such/shell\necho\n":      "needs a #! line that names an installed interpreter",
	} {
		path := filepath.Join(t.TempDir(), "script")
		err := os.WriteFile(path, []byte(text), 0o777)
		if err != nil {
			t.Fatal(err)
		}
		program, err := Find([]string{path}, "")
		if err == nil {
			_, err = program.Start(nil)
		}
		flaw, ok := errors.AsType[*FileError](err)
		if !ok || !strings.Contains(flaw.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
