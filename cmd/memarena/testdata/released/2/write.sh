#!/bin/sh
# With memarena built at c09d7eb on the PATH, this wrote the JSON and CSV files of its folder.
memarena run limited blocks --pairs 4 --memory 1,2 --games 10 --dealer uniform --save memory.json --per-game memory.csv
memarena run limited blocks --pairs 4 --memory 1,2 --seeds 10..19 --dealer uniform -o memory-rest.json
memarena run alex random --decks decks.txt --games 10 --save decks.json
memarena run alex survey scan --pairs 6 --games 125 --dealer uniform --until best --save until.json
memarena run alex --bots 'class/*' --pairs 2 --games 10 --save class.json
memarena run alex --bots 'class/*' --pairs 2 --seeds 10..19 -o class-rest.json

# Here mine has changed since before.json, and alex has not.
memarena run alex random --bot mine=class/Ada/bot --pairs 2 --games 40 --dealer uniform --save before.json
memarena run alex --bot mine=class/Bob/bot --against before.json --save against.json
