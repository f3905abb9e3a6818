using System.Globalization;
using System.Numerics;
using GasMirror.Core;

namespace GasMirror.Tests;

internal static class ValueTests
{
    private static readonly long[] Edges =
    [
        0, 1, -1, 9999, -9999, 10000, -10000, 10001, uint.MaxValue, 1L << 32, (1L << 62) + 1,
        long.MaxValue - 5807, long.MaxValue - 1, long.MaxValue, -long.MaxValue + 1, -long.MaxValue,
    ];

    /// <summary>Raw numbers of every width, with edge cases and long runs of ones among them.</summary>
    public static long AnyRaw(Random random) => random.Next(8) switch
    {
        0 => Edges[random.Next(Edges.Length)],
        1 => (long.MaxValue >> random.Next(63)) - random.Next(3),
        _ => random.NextInt64(-long.MaxValue, long.MaxValue) >> random.Next(64),
    };

    private static long Saturate(BigInteger n) => (long)BigInteger.Clamp(n, -long.MaxValue, long.MaxValue);

    [Test]
    static void ArithmeticMatchesBigInteger()
    {
        var random = new Random(1);
        for (int i = 0; i < 100_000; i++)
        {
            long a = AnyRaw(random), b = AnyRaw(random);
            (Value v, Value w, BigInteger big) = (Value.FromRaw(a), Value.FromRaw(b), a);
            long quotient = b == 0 ? Math.Sign(a) * long.MaxValue : Saturate(big * Value.Scale / b);
            BigInteger below = (big % Value.Scale + Value.Scale) % Value.Scale;
            Assert.Equal((a, b, Saturate(big + b), Saturate(big - b)), (a, b, (v + w).Raw, (v - w).Raw));
            Assert.Equal((a, b, Saturate(big * b / Value.Scale), quotient), (a, b, (v * w).Raw, (v / w).Raw));
            Assert.Equal((a, Saturate(big - below)), (a, v.Floor().Raw));
            Assert.Equal((a, Saturate(big + (Value.Scale - below) % Value.Scale)), (a, v.Ceil().Raw));
            Assert.Equal((a, Saturate(big * Value.Scale)), (a, Value.FromInt(a).Raw));
        }
    }

    [Test]
    static void WideDivisionMatchesBigInteger()
    {
        var random = new Random(2);
        ulong Any() => (ulong)AnyRaw(random);
        for (int i = 0; i < 200_000; i++)
        {
            (ulong a, ulong b, ulong bias, ulong c) = (Any(), Any(), Any(), Any());
            long want = c == 0 ? long.MaxValue : Saturate(((BigInteger)a * b + bias) / c);
            Assert.Equal((a, b, bias, c, want), (a, b, bias, c, Bits.MulDiv(a, b, bias, c)));
        }
    }

    [Test]
    static void TheRawNumberBelowMinValueSaturates()
    {
        Value lowest = Value.FromRaw(long.MinValue);
        Assert.Equal(Value.MaxValue, -lowest);
        Assert.Equal(Value.MaxValue, lowest.Abs());
        Assert.Equal(Value.MaxValue, lowest / -1);
        Assert.Equal(Value.MinValue, lowest + 0);
        Assert.Equal(Value.MinValue, lowest * 1);
    }

    [Test]
    static void FloatsRoundHalvesAwayFromZero()
    {
        Assert.Equal(313, Value.FromFloat(0.03125).Raw);
        Assert.Equal(-313, Value.FromFloat(-0.03125).Raw);
        Assert.Equal(1000, Value.FromFloat(0.1f).Raw);
        Assert.Equal(9223372036854775000, Value.FromFloat(922337203685477.5).Raw);
        Assert.Equal(-12.5f, Value.FromRaw(-125000).ToFloat());
        foreach (double bad in new[] { double.NaN, double.PositiveInfinity, double.NegativeInfinity, 922337203685477.625 })
        {
            Assert.False(Value.TryFromFloat(bad, out _));
            Assert.Throws<ArgumentOutOfRangeException>(() => Value.FromFloat(bad));
        }
    }

    [Test]
    static void TextIsExactInEveryCulture()
    {
        CultureInfo before = CultureInfo.CurrentCulture, odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        (odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NegativeSign) = (",", "~");
        CultureInfo.CurrentCulture = odd;
        try
        {
            long[] raws = [0, 1, -1, 10000, -125000, 1000100, long.MaxValue];
            Assert.SequenceEqual(
                ["0", "0.0001", "-0.0001", "1", "-12.5", "100.01", "922337203685477.5807"],
                raws.Select(raw => Value.FromRaw(raw).ToString()));
            Assert.Equal("(1.5, -2, 0)", Vec.FromFloats(1.5f, -2, 0).ToString());
        }
        finally
        {
            CultureInfo.CurrentCulture = before;
        }
    }

    [Test]
    static void ModifiersCombineInTheDocumentedOrder()
    {
        Value oneAndAHalf = Value.FromFloat(1.5);
        Aggregator sum = default;
        sum.Include(Op.AddFinal, 7);
        sum.Include(Op.Compound, Op.Compound.Stack(oneAndAHalf, 2));
        sum.Include(Op.Divide, Op.Divide.Stack(2, 2));
        sum.Include(Op.Multiply, oneAndAHalf);
        sum.Include(Op.Multiply, oneAndAHalf);
        sum.Include(Op.Add, Op.Add.Stack(10, 2));
        Assert.Equal<Value>(187, sum.Result(100)); // 120 * 2 / 3 * 2.25 + 7
        sum.Include(Op.Override, 1);
        sum.Include(Op.Override, 2);
        Assert.Equal<Value>(2, sum.Result(100));

        Assert.Equal<Value>(0, Op.Multiply.Execute(5, -1));
        Assert.Equal<Value>(5, Op.Divide.Execute(5, 0));
        Assert.Equal<Value>(9, new Bounds(9, 3).Clamp(5));
    }
}
