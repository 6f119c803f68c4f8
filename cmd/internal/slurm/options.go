package slurm

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// These options of sbatch would undo what submit arranges.
const (
	ownLongOptions  = "--array --dependency --job-name --clusters --quiet --wait --wrap --test-only"
	ownShortOptions = "adJMQW"
	// shortSwitches take no value, so another option may follow in the same word.
	shortSwitches = "hHOsuvV"
)

// checkOptions refuses what would undo submit's own, in the user's arguments for sbatch or in a variable.
func checkOptions(arguments []string) error {
	if i := slices.IndexFunc(arguments, isOwnOption); i >= 0 {
		return fmt.Errorf("cannot pass %q to sbatch: submit arranges the jobs itself, and needs their ids at once",
			arguments[i])
	}
	if len(arguments) > 0 && !strings.HasPrefix(arguments[0], "-") {
		return fmt.Errorf("what follows -- must be options of sbatch, not %q", arguments[0])
	}
	// Every command of Slurm's obeys SLURM_CLUSTERS, so one name there is as good as the default.
	switch all := os.Getenv("SLURM_CLUSTERS"); {
	case strings.Contains(all, ",") || strings.EqualFold(all, "all"):
		return fmt.Errorf("SLURM_CLUSTERS is %q, but the jobs of a run must be on one cluster; name one, or unset it", all)
	case !slices.Contains([]string{"", all}, os.Getenv("SBATCH_CLUSTERS")):
		return fmt.Errorf("SBATCH_CLUSTERS is %q, but submit would not find its jobs there; "+
			"unset it, and name the cluster in SLURM_CLUSTERS", os.Getenv("SBATCH_CLUSTERS"))
	}
	return nil
}

// isOwnOption minds that sbatch takes the start of a long option for it. A lone -- would end the options.
func isOwnOption(argument string) bool {
	if strings.HasPrefix(argument, "--") {
		name, _, _ := strings.Cut(argument, "=")
		isMeant := func(own string) bool { return strings.HasPrefix(own, name) }
		return slices.ContainsFunc(strings.Fields(ownLongOptions), isMeant)
	}
	letters, isOption := strings.CutPrefix(argument, "-")
	return isOption && strings.IndexAny(strings.TrimLeft(letters, shortSwitches), ownShortOptions) == 0
}

// environment leaves out the variables that stand for submit's own options, and
// those that would hide a job from squeue or scancel.
func environment() []string {
	unwanted := []string{"SBATCH_WAIT=", "SBATCH_ARRAY_INX=", "SBATCH_CLUSTERS=", "SQUEUE_", "SCANCEL_"}
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc(unwanted, func(start string) bool { return strings.HasPrefix(entry, start) })
	})
}
