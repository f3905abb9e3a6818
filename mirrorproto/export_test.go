package mirrorproto

// The batch vectors are checked from outside the package, beside the others.

type Batcher = batcher

func NewBatcher(limits Limits) *batcher { return &batcher{limits: limits} }

func AddMessage[M Message](b *batcher, seconds float64, m M) error { return addMessage(b, seconds, m) }
