#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>How a modifier's magnitude acts on an attribute. <see cref="Aggregator"/> says how they combine.</summary>
    internal enum Op : byte { Add, Multiply, Divide, Compound, AddFinal, Override }

    internal static class Ops
    {
        /// <summary>The one magnitude that stands for m applied that many times.</summary>
        public static Value Stack(this Op op, Value m, int stacks)
        {
            int n = Math.Max(stacks, 0);
            return op switch
            {
                Op.Add or Op.AddFinal => m.Times(n),
                Op.Multiply or Op.Divide => Value.One + (m - Value.One).Times(n),
                Op.Compound => Power(m, n),
                _ => m,
            };
        }

        /// <summary>The base after one instant modifier, before any clamp.</summary>
        public static Value Execute(this Op op, Value start, Value m) => op switch
        {
            Op.Add or Op.AddFinal => start + m,
            Op.Multiply => start * Value.Max(m, Value.Zero),
            Op.Divide when m > Value.Zero => start / m,
            Op.Compound => start * m,
            Op.Override => m,
            _ => start,
        };

        // Every product is cut, so the order matters: from the top bit of n down.
        private static Value Power(Value m, int n)
        {
            Value result = Value.One;
            for (int bit = Bits.Len64((ulong)n) - 1; bit >= 0; bit--)
            {
                result *= result;
                if ((n >> bit & 1) == 1) result *= m;
            }
            return result;
        }
    }
}
