package mirrorproto

// The batch vectors are checked from outside the package, beside the others.

type Batcher = batcher

var NewBatcher = newBatcher

func AddMessage[M Message](b *batcher, seconds float64, m M) error { return addMessage(b, seconds, m) }
