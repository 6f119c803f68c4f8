// Memarena compares strategies for solitaire Memory. See memarena help.
package main

import "example.com/memarena/cmd/cli"

func main() { cli.Main() }
