package config

import (
	"fmt"
	"strings"
)

// Template returns a settings file that explains every key. Only pairs is in force.
func Template() string {
	var file strings.Builder
	file.WriteString(templateHead)
	for _, group := range groups {
		fmt.Fprintf(&file, "\n### %s\n", group)
		for _, s := range settingsIn(group) {
			mark := "#"
			if s.name == "pairs" {
				mark = ""
			}
			fmt.Fprintf(&file, "\n# %s\n%s%s = %s\n", strings.ReplaceAll(s.help, "`", ""), mark, s.name, s.example)
		}
	}
	return file.String() + templateBot
}

const templateHead = `# Settings for: memarena run -c FILE
# Every key is optional; take away its # to use it. A flag or a MEMARENA_ variable of the same name beats it.
# The paths of decks, bots and dir start from this file's folder.
`

const templateBot = `
### A program that plays through its stdin and stdout

# Write one [[bot]] for each program, below all other keys. The command may be one string; no shell runs it.
#[[bot]]
#name = "mine"
#command = ["python3", "bot.py"]
#dir = "docs/examples"
`
