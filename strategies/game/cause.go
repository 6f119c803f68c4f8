package game

// Unwrap gives the fault to a strategy that is being unwound. A bot's stand-in
// adds to its message what only the protocol knows.
func (u unwind) Unwrap() error { return u.cause }
