package game

// A FaultKind says how a strategy failed to finish a game.
type FaultKind string

// The kinds of fault. A strategy that runs another program may return a [Fault]
// of the last four kinds as its error, or one that says why it gave up.
const (
	FaultIllegalFlip FaultKind = "illegal-flip" // off the board, removed or already face up
	faultTurnLimit   FaultKind = "turn-limit"   // not done after Rules.MaxTurns
	FaultOverMemory  FaultKind = "over-memory"  // began a turn holding more than Rules.Memory
	FaultGaveUp      FaultKind = "gave-up"      // returned nil with cards on the board
	FaultError       FaultKind = "error"        // returned an error
	faultPanic       FaultKind = "panic"        // panicked
	FaultCrash       FaultKind = "crash"        // the program ended
	FaultTimeout     FaultKind = "timeout"      // the program was too slow
	FaultProtocol    FaultKind = "protocol"     // the program wrote something unexpected
	FaultBuild       FaultKind = "build"        // the program is missing, or did not compile
)

// MayPass reports whether the cause may lie outside the strategy, as with a service that is down.
func (k FaultKind) MayPass() bool { return k == FaultCrash || k == FaultTimeout }

// A Fault is the error of a game that the strategy failed to finish.
type Fault struct {
	Kind    FaultKind `json:"kind"`
	Message string    `json:"message"`
	// Detail is a stack, or a program's last stderr. It differs from run to
	// run, so results leave it out.
	Detail string `json:"-"`
	// Log is such text that is fit to publish. Results keep up to 4 KiB of it.
	Log string `json:"log,omitempty"`
}

func (f *Fault) Error() string { return string(f.Kind) + ": " + f.Message }
