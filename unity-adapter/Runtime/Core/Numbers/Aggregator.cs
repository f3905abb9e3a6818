#nullable enable

namespace GasMirror.Core
{
    /// <summary>
    /// Folds the live modifiers of one attribute into its current value:
    /// (base + sum(add)) * (1 + sum(multiply-1)) / (1 + sum(divide-1)) * product(compound) + sum(addFinal).
    /// The newest override replaces the whole formula.
    /// </summary>
    internal struct Aggregator
    {
        private Value add, multiply, divide, compound, addFinal, newestOverride;
        private bool hasCompound, hasOverride;

        /// <summary>Call this in order of application, which decides the override and how compounds are cut.</summary>
        public void Include(Op op, Value m)
        {
            switch (op)
            {
                case Op.Add:
                    add += m;
                    break;
                case Op.Multiply:
                    multiply += m - Value.One;
                    break;
                case Op.Divide:
                    divide += m - Value.One;
                    break;
                case Op.Compound:
                    compound = hasCompound ? compound * m : m;
                    hasCompound = true;
                    break;
                case Op.AddFinal:
                    addFinal += m;
                    break;
                case Op.Override:
                    newestOverride = m;
                    hasOverride = true;
                    break;
            }
        }

        /// <summary>The current value for a base, before any clamp.</summary>
        public readonly Value Result(Value start)
        {
            if (hasOverride) return newestOverride;
            Value v = start + add;
            if (multiply != Value.Zero) v = Op.Multiply.Execute(v, Value.One + multiply);
            if (divide != Value.Zero) v = Op.Divide.Execute(v, Value.One + divide);
            if (hasCompound) v *= compound;
            return v + addFinal;
        }

        /// <summary>
        /// The base at which the result has fallen to floor. It is below floor only as far as the
        /// modifiers are a bonus, and is floor itself if no base gets there, as under an override.
        /// </summary>
        public readonly Value LowestBase(Value floor)
        {
            Value low = Value.FromRaw(Value.MinValue.Raw / 2), high = floor;
            if (floor <= low || Result(high) <= floor || Result(low) > floor) return floor;
            // The result only rises with the base, but its cuts have no inverse, so this searches.
            while ((high - low).Raw > 1)
            {
                Value middle = Value.FromRaw(low.Raw + (high - low).Raw / 2);
                if (Result(middle) <= floor) low = middle;
                else high = middle;
            }
            return low;
        }
    }
}
