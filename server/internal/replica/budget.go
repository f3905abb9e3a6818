package replica

import "github.com/gasmirror/gasmirror/gas"

const (
	// savedSeconds is how long unused bandwidth is kept.
	savedSeconds = 0.25
	// debtSeconds bounds a debt, as after a join, so that updates soon flow again.
	debtSeconds = 1
	// reservedShare is kept for updates, however much goes on what cannot wait, so that nothing starves.
	reservedShare = 0.25
)

// budget is what is left of a client's bandwidth, in bytes. Either may be a debt.
type budget struct{ credit, reserve float64 }

func (b *budget) refill(bytesPerSecond int, tickRate gas.Tick) {
	perTick := float64(bytesPerSecond) / float64(tickRate)
	most := max(float64(bytesPerSecond)*savedSeconds, perTick)
	b.credit = min(b.credit+perTick, most)
	b.reserve = min(b.reserve, 0) + perTick*reservedShare
}

// allows reports whether one more update may follow the bytes that the tick has taken.
func (b *budget) allows(spent int) bool { return b.reserve > 0 || float64(spent) < b.credit }

// useReserve lets the reserve owe for one update at most, so that it is there as soon as the credit fails.
func (b *budget) useReserve(bytes int) {
	b.reserve = min(b.reserve, max(b.reserve, 0)-float64(bytes))
}

func (b *budget) charge(sent, bytesPerSecond int) {
	b.credit = max(b.credit-float64(sent), -float64(bytesPerSecond)*debtSeconds)
}
