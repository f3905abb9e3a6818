package attributes

import (
	"math/rand/v2"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type modifier struct {
	op Op
	m  Value
}

func mod(op Op, text string) modifier { return modifier{op: op, m: num(text)} }

func aggregate(base Value, modifiers ...modifier) Value {
	var a Aggregator
	for _, each := range modifiers {
		a.Include(each.op, each.m)
	}
	return a.Result(base)
}

func TestModifiersAggregate(t *testing.T) {
	check := func(name, base, want string, modifiers ...modifier) {
		t.Run(name, func(t *testing.T) { assert.Equal(t, want, aggregate(num(base), modifiers...).String()) })
	}
	check("add before multiply", "100", "180", mod(Add, "20"), mod(Multiply, "1.5"))
	check("multipliers sum", "100", "200", mod(Multiply, "1.5"), mod(Multiply, "1.5"))
	check("compounds multiply", "100", "225", mod(Compound, "1.5"), mod(Compound, "1.5"))
	check("slows sum", "100", "0", mod(Multiply, "0.5"), mod(Multiply, "0.5"))
	check("slows compound", "100", "25", mod(Compound, "0.5"), mod(Compound, "0.5"))
	check("slows stop at zero", "100", "0", mod(Multiply, "0.25"), mod(Multiply, "0.25"))
	check("divisors sum", "120", "40", mod(Divide, "2"), mod(Divide, "2"))
	check("every operator", "100", "50", mod(Add, "20"), mod(Multiply, "1.1"), mod(Multiply, "1.4"), mod(Divide, "2"),
		mod(Compound, "0.5"), mod(AddFinal, "5"))
	check("the newest override wins", "100", "3", mod(Add, "20"), mod(Override, "7"), mod(Override, "3"))
	check("one override", "100", "7", mod(Add, "20"), mod(Override, "7"))
	check("no override", "100", "120", mod(Add, "20"))
	check("zero divisor", "100", "100", mod(Divide, "0.5"), mod(Divide, "0.5"))
	check("zero compound", "100", "0", mod(Compound, "0"), mod(Compound, "2"))
	check("zero override", "100", "0", mod(Override, "0"), mod(AddFinal, "2"))
}

func TestInstantModifiersRunInOrder(t *testing.T) {
	assert.Equal(t, num("180"), Multiply.Execute(Add.Execute(num("100"), num("20")), num("1.5")))
	assert.Equal(t, num("170"), Add.Execute(Multiply.Execute(num("100"), num("1.5")), num("20")))
}

func TestMagnitudesGrowWithStacks(t *testing.T) {
	for each, want := range map[modifier]string{
		mod(Add, "5"): "115", mod(Multiply, "1.1"): "130", mod(Compound, "1.1"): "133.1",
		mod(Divide, "2"): "25", mod(AddFinal, "5"): "115", mod(Override, "7"): "7",
	} {
		assert.Equal(t, want, aggregate(num("100"), modifier{op: each.op, m: each.op.Stack(each.m, 3)}).String(), each.op)
	}
}

func TestStackEdges(t *testing.T) {
	assert.Equal(t, MaxValue, Compound.Stack(num("1.1"), 65535))
	assert.Equal(t, MinValue, Compound.Stack(num("-2"), 65535))
	assert.Zero(t, Compound.Stack(num("0.9"), 65535))
	assert.Equal(t, num("1024"), Compound.Stack(num("2"), 10))
	assert.Equal(t, MinValue, Add.Stack(MinValue/2, 3))
	for op := range Override {
		assert.Equal(t, num("9"), op.Execute(num("9"), op.Stack(num("3"), 0)), op)
		assert.Equal(t, num("3"), op.Stack(num("3"), 1), op)
	}
}

func TestAggregationMatchesDecimal(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	one := decimal.NewFromInt(1)
	for range 3000 {
		base := Value(r.Int64N(2e7) - 1e7)
		modifiers := make([]modifier, r.IntN(8))
		total := map[Op]decimal.Decimal{Multiply: one, Divide: one, Compound: one}
		for i := range modifiers {
			op, m := Op(r.IntN(int(Override))), Value(r.Int64N(4*Scale)-Scale)
			modifiers[i] = modifier{op: op, m: m}
			require.Equal(t, aggregate(base, modifiers[i]), op.Execute(base, m))
			switch op {
			case Compound:
				total[op] = total[op].Mul(m.Decimal()).Truncate(4)
			case Multiply, Divide:
				total[op] = total[op].Add(m.Decimal()).Sub(one)
			default:
				total[op] = total[op].Add(m.Decimal())
			}
		}
		want := base.Decimal().Add(total[Add]).Mul(decimal.Max(total[Multiply], decimal.Zero)).Truncate(4)
		if total[Divide].IsPositive() {
			want, _ = want.QuoRem(total[Divide], 4)
		}
		want = want.Mul(total[Compound]).Truncate(4).Add(total[AddFinal])
		require.Equal(t, cut(want), aggregate(base, modifiers...), "%v under %v", base, modifiers)
	}
}

func TestOpNames(t *testing.T) {
	for i, want := range []string{"add", "multiply", "divide", "compound", "addFinal", "override", "Op(6)"} {
		assert.Equal(t, want, Op(i).String())
	}
}

func TestBounds(t *testing.T) {
	b := Bounds{Min: 2, Max: 5}
	assert.Equal(t, []Value{2, 3, 5}, []Value{b.Clamp(1), b.Clamp(3), b.Clamp(6)})
	assert.Equal(t, Value(5), Bounds{Min: 5, Max: 2}.Clamp(3), "the minimum wins")
	for _, v := range edges {
		assert.Equal(t, v, Bounds{MinValue, MaxValue}.Clamp(v))
	}
}

func BenchmarkCompoundAtMostStacks(b *testing.B) {
	for b.Loop() {
		Compound.Stack(One+1, 65535)
	}
}

func TestLowestBase(t *testing.T) {
	for want, include := range map[string]func(*Aggregator){
		"0":   func(*Aggregator) {},
		"-40": func(a *Aggregator) { a.Include(Add, FromInt(40)) },
		"-20": func(a *Aggregator) { a.Include(AddFinal, FromInt(40)); a.Include(Multiply, FromInt(2)) },
	} {
		var a Aggregator
		include(&a)
		assert.Equal(t, want, a.LowestBase(0).String())
		a.Include(Override, One)
		assert.Zero(t, a.LowestBase(0), "no base reaches the floor")
	}
}
