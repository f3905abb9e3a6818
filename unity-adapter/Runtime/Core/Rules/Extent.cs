#nullable enable
using System;

namespace GasMirror.Core
{
    // The sizes of actions, objects and abilities are plain fields, so that a constant costs nothing. Where a formula gives
    // one, the formula is listed beside the fields, and the field holds the most that it can give. See World.Size.cs.

    /// <summary>A number that a formula may give.</summary>
    internal enum SizeKind : byte
    {
        Radius, Angle, Length, Width, Height, Limit, // of a shape
        Speed, Range, HitRadius, Lifetime, // of a projectile or area; Range is also an ability's
        Dash, Knockback, Duration, Level, Grant, // of an action, for one recipient
        Charges,
    }

    /// <summary>A size that a formula gives. Times are in ticks.</summary>
    internal sealed class Varying
    {
        public SizeKind Size;
        public Formula Formula = Formula.None;

        // It keeps a projectile with a range from flying for good.
        private static readonly Value MinSpeed = Value.FromRaw(Value.Scale / 10);
        // It is above 0, which stands for no limit.
        private static readonly Value MinRange = Value.FromRaw(1);

        /// <summary>Brings a formula's result within a size's bounds. Times round up to ticks, and counts down.</summary>
        public static Value Fit(SizeKind size, Value v) => size switch
        {
            SizeKind.Angle => Within(v, 0, 360),
            SizeKind.Limit => Within(v, 0, Tables.MaxEntries).Floor(),
            SizeKind.Speed => new Bounds(MinSpeed, Vec.Limit).Clamp(v),
            SizeKind.Range => new Bounds(MinRange, Vec.Limit).Clamp(v),
            SizeKind.Lifetime => Within(v, 1, Tables.MaxTicks).Ceil(),
            SizeKind.Knockback => new Bounds(-Vec.Limit, Vec.Limit).Clamp(v),
            SizeKind.Duration => Within(v, 0, Tables.MaxTicks).Ceil(),
            SizeKind.Level => Within(v, 1, Tables.MaxLevel).Floor(),
            SizeKind.Grant => Within(v, -Tables.MaxLevel, Tables.MaxLevel).Floor(),
            SizeKind.Charges => Within(v, 0, Tables.MaxStacks).Floor(),
            _ => new Bounds(Value.Zero, Vec.Limit).Clamp(v),
        };

        private static Value Within(Value v, long min, long max) => new Bounds(Value.FromInt(min), Value.FromInt(max)).Clamp(v);
    }

    /// <summary>The sizes of one use of an action, or of one projectile or area.</summary>
    internal struct Extent
    {
        /// <summary>The Limit of a shape that takes all whom it finds.</summary>
        public const int NoLimit = -1;

        public Shape Shape;
        public int Limit;

        public Value Speed, Range, Radius;
        public long Lifetime;

        public Value Distance;
        public long Duration;
        public int Level, Grant;

        /// <summary>An action's fields, before any formula has had its say.</summary>
        public static Extent Of(ActionDef a) => new Extent
        {
            Shape = a.Shape, Limit = a.Limit == 0 ? NoLimit : a.Limit, Distance = a.Distance, Duration = a.Duration, Level = a.Level,
            Grant = a.Grant?.Levels ?? 0,
        };

        /// <summary>The sizes of an object, given a value for each of its Varying.</summary>
        public static Extent Of(ObjectDef o, ReadOnlySpan<Value> sizes, int tickRate)
        {
            var x = new Extent { Shape = o.Shape, Speed = o.Speed, Range = o.Range, Radius = o.Radius, Lifetime = o.Lifetime };
            for (int i = 0; i < sizes.Length; i++) x.Set(o.Varying[i].Size, sizes[i]);
            if (sizes.Length > 0 && x.Range > Value.Zero && x.Speed > Value.Zero)
            {
                long distance = Value.Min(x.Range, Vec.Limit).Raw, speed = Value.Min(x.Speed, Vec.Limit).Raw;
                x.Lifetime = Math.Min((distance * tickRate + speed - 1) / speed, Tables.MaxTicks);
            }
            return x;
        }

        /// <summary>Takes a value that has been through Fit.</summary>
        public void Set(SizeKind size, Value v)
        {
            switch (size)
            {
                case SizeKind.Radius: Shape.Radius = v; break;
                case SizeKind.Angle: Shape.Angle = v; break;
                case SizeKind.Length: Shape.Length = v; break;
                case SizeKind.Width: Shape.Width = v; break;
                case SizeKind.Height: Shape.Height = v; break;
                case SizeKind.Limit: Limit = (int)v.Int(); break;
                case SizeKind.Speed: Speed = v; break;
                case SizeKind.Range: Range = v; break;
                case SizeKind.HitRadius: Radius = v; break;
                case SizeKind.Lifetime: Lifetime = v.Int(); break;
                case SizeKind.Dash or SizeKind.Knockback: Distance = v; break;
                case SizeKind.Duration: Duration = v.Int(); break;
                case SizeKind.Level: Level = (int)v.Int(); break;
                case SizeKind.Grant: Grant = (int)v.Int(); break;
            }
        }
    }
}
