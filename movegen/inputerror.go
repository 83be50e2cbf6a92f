package movegen

// InputError is a refusal of a step, a FEN or house rules that has a place and a reason.
// A form that shows the place by itself needs only the reason.
type InputError struct {
	// Field is the name of the FEN's field or the key of the rules, and empty for a step.
	Field  string
	Reason error

	place string
}

func (e *InputError) Error() string { return e.place + ": " + e.Reason.Error() }

// Unwrap returns the reason.
func (e *InputError) Unwrap() error { return e.Reason }
