//go:build unix

package main

import (
	"archive/zip"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func zipOf(t testing.TB, files map[string]string) string {
	t.Helper()
	var text strings.Builder
	archive := zip.NewWriter(&text)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, files[name])
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// starterInC plays as the starters do under --memory, with a flip that is declared and not defined.
const starterInC = `#include <stdio.h>
int flip(int location);
int main(void) {
	int pairs;
	while (scanf(" game %d %*d %*d %*d", &pairs) == 1) {
		char gone[100] = {0};
		puts("ready");
		for (int first = 0; first < 2 * pairs; first++)
			for (int second = first + 1; !gone[first]; second++) {
				if (gone[second]) continue;
				int label = flip(first), other = flip(second);
				if (label == other) gone[first] = gone[second] = 1;
				else printf("forget %d\n", other);
			}
	}
}`

const flipInC = `#include <stdio.h>
int flip(int location) {
	printf("%d\n", location);
	fflush(stdout);
	return scanf("%d %*s", &location) == 1 ? location : -1;
}`

// classOf16 has ten hand-ins that are right, each of which plays as the starter, and six that are not.
func classOf16(t *testing.T) map[string]string {
	python, java := starter(t, "bot.py"), starter(t, "Bot.java")
	zipped := func(files map[string]string) string { return zipOf(t, files) }
	const alone = "import os; assert os.listdir() == ['Ada.py'] and not os.access('../Bob.js', os.F_OK)\n"
	return map[string]string{
		"class/Ada.py":        alone + python,
		"class/Bob.js":        starter(t, "bot.js"),
		"class/Cy.zip":        zipped(map[string]string{"hw/bot.py": python, "__MACOSX/hw/._bot.py": "\x00"}),
		"class/Dee/hw 1.zip":  zipped(map[string]string{`hw\main.py`: "import lib.play", `hw\lib\play.py`: python}),
		"class/Dee/notes.pdf": "",
		"class/Eve/memory.py": python,
		"class/Fay/bot.c":     starterInC,
		"class/Fay/flip.c":    flipInC,
		"class/Gus/main.cpp":  starterInC,
		"class/Gus/util.cpp":  flipInC,
		"class/Gus/test.cpp":  "int main() {}",
		"class/Hal.java":      java,
		"class/Zoë.zip": zipped(map[string]string{
			"Zoë/Bot.java": "package edu.x;" + strings.Replace(java, "class Bot {", `class Bot extends Words {
				static { Bot.class.getResourceAsStream("words.txt").hashCode(); }`, 1),
			"Zoë/Words.java": "package edu.x; /* caf\xe9 */ class Words {}", "Zoë/words.txt": "",
			"Zoë/BotTest.java": "package edu.x; import org.junit.Test; class BotTest {}",
		}),
		"class/Ivy.zip": zipped(map[string]string{"bot": "#!/usr/bin/env python3\n" + python}),

		"class/Jo/draft.py":    python,
		"class/Jo/final.py":    python,
		"class/Kim/bot.py.txt": python,
		"class/Lee.zip":        zipped(map[string]string{"../bot.py": python}),
		"class/Max.zip":        "Rar!",
		"class/Ned.py":         `open("bot.log", "w")` + "\n" + python,
		"class/Oz.py":          strings.Replace(python, `print("forget", other)`, `print("forget", label, other)`, 1),
	}
}

func TestAClassOf16IsRankedAsItWasHandedIn(t *testing.T) {
	t.Parallel()
	need(t, "python3", "node", "gcc", "g++", "javac")
	needSandbox(t)
	files := classOf16(t)
	here, there := handIns(t, files), handIns(t, files)
	play := func(dir string, more ...string) string {
		words := strings.Fields("run random --bots class/* --memory 1 --pairs 6 --games 6 --salt pepper --workers 1 --format csv")
		return run(t, dir, 1, inClass(dir, append(words, more...)...)...)
	}
	play(here, "--shard", "1/2", "--save", "one.json")
	play(there, "--shard", "2/2", "--save", filepath.Join(here, "two.json"))
	merged := run(t, here, 1, "memarena", "report", "one.json", "two.json", "--format", "csv")
	if resumed := play(there, "--save", filepath.Join(here, "one.json")); resumed != merged {
		t.Errorf("merged, it is\n%s\nand resumed,\n%s", merged, resumed)
	}
	checkTidy(t, there)

	table := run(t, here, 1, "memarena", "report", "one.json")
	for _, want := range []string{
		"These entries played every game in the same number of turns: Ada, Bob, Cy, Dee, Eve, Fay, Gus, Hal, Ivy, Zoë.",
		"Jo is not ranked: build: it has draft.py and final.py; rename the one to run as one of bot.py,",
		"Kim is not ranked: build: it has no bot.py, bot.js, bot.cpp, Bot.java, bot.c or executable bot, but only bot.py.txt",
		`Lee is not ranked: build: Lee.zip cannot be opened: "../bot.py" leads out of its folder`,
		"Max is not ranked: build: Max.zip cannot be opened: it is damaged, or is no zip; zip it again",
		`Ned is not ranked: crash on seed 0: ended (exit status 1) before sending "ready"; the sandbox lets it read only its own folder`,
		`got "forget 0 1"; it last sent "1", with 6 pairs left, after 1 turn without a match; write "forget" and one label`,
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %s in\n%s", want, table)
		}
	}
}

func TestZipsAndLooseSourcesDoAllThatFoldersDo(t *testing.T) {
	t.Parallel()
	need(t, "python3")
	python := starter(t, "bot.py")
	worse := strings.Replace(python, "    left = list(", "    flip(0), flip(2); print('forget 0\\nforget 1')\n    left = list(", 1)
	dir := handIns(t, map[string]string{
		"class/Sam.py": python, "class/Sam.zip": zipOf(t, map[string]string{"bot.py": python}),
		"decks.txt": "a b c a b c\n", "Eve/hw.zip": zipOf(t, map[string]string{"bot": "#!/bin/sh"}),
	})
	memarena := func(status int, line, want string) {
		t.Helper()
		words := inClass(dir, strings.Fields(line)...)
		if got := run(t, dir, status, append([]string{"sh", "-c", `"$@" 2>&1`, "sh"}, words...)...); !strings.Contains(got, want) {
			t.Errorf("%s: no %s in\n%s", line, want, got)
		}
	}
	const settings = " --memory 1 --decks decks.txt --salt pepper --games 30"
	memarena(0, "run random --bots class/* --save old.json"+settings, `class/Sam.zip plays as "Sam (2)"`)
	memarena(0, "replay --bots class/Sam.zip --bots class/Sam.py --pairs 2 --seed 0", "Sam (2)")
	memarena(2, "run --bots class/* -o class/Sam.zip --format csv", `class/Sam.zip is the source of the entry "Sam (2)"`)
	memarena(2, "run --bots class/* --save class/Sam.py", `class/Sam.py is the source of the entry "Sam"`)
	memarena(2, "run --bots Eve --save Eve/run.json", `Eve/run.json is inside Eve, which the entry "Eve" may read`)
	memarena(1, "check --bots Eve/hw.zip", `a new instance had a fault, crash: ended (exit status 0) before sending "ready"`)

	if err := os.WriteFile(filepath.Join(dir, "class/Sam.zip"), []byte(zipOf(t, map[string]string{"bot.py": worse})), 0o666); err != nil {
		t.Fatal(err)
	}
	memarena(2, "run random --bots class/* --save old.json"+settings, `"Sam (2)" has changed: bot.py differs`)
	memarena(1, "run --bots class/Sam.zip --against old.json --fail-if-worse"+settings, "Sam (2) is clearly worse than its saved self")
	memarena(0, "run --bots class/Sam.py --against old.json --fail-if-worse"+settings, "Sam (2)")
}
