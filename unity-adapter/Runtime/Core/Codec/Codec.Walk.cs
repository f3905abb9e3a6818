#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>One of a client's inputs to a motor.</summary>
    internal struct Steer
    {
        public MotorInput Input;
        public uint Seq;
        public long Tick; // whose step it is for
    }

    internal sealed partial class Codec
    {
        /// <summary>Bounds an entity's inputs in one message.</summary>
        public const int MaxSteers = 8;

        /// <summary>Writes an entity's inputs, whose numbers and ticks both ascend.</summary>
        public static void WriteSteers(Writer w, uint entity, Slice<Steer> list)
        {
            w.Uvarint(entity);
            w.Count(list.Count, MaxSteers);
            Steer last = default;
            foreach (ref Steer s in list)
            {
                w.Range(s.Seq, last.Seq + 1L, 1L << 31);
                w.Range(s.Tick, last.Tick + 1, MaxTick);
                WriteMotorInput(w, s.Input);
                last = s;
            }
        }

        private static void WriteMotorInput(Writer w, in MotorInput input)
        {
            bool walks = !input.Direction.IsZero(), looks = !input.Look.IsZero(), goes = input.Order == Order.GoTo;
            w.Flags(walks, looks, goes, input.Order == Order.Halt);
            if (walks) WriteDirection(w, input.Direction);
            if (looks) WriteDirection(w, input.Look);
            if (goes) WriteVec(w, input.Destination);
        }

        private static void WriteDirection(Writer w, Direction d) => w.Raw(stackalloc byte[] { (byte)d.X, (byte)d.Z });

        private Direction Direction()
        {
            Span<byte> raw = stackalloc byte[2];
            r.Raw(raw);
            return new Direction { X = (sbyte)raw[0], Z = (sbyte)raw[1] };
        }

        // Reads the parts of a patch that only an entity with a motor has.
        private void ReadWalkPart(Entity e, Part part)
        {
            if (!World.HasMotor(e))
            {
                throw new ProtocolException($"entity {e.ID} has no motor");
            }
            switch (part)
            {
                case Part.Direction: e.Walk.Direction = Direction(); break;
                case Part.Look: e.Walk.Look = Direction(); break;
                case Part.Steered: e.Steered = r.UInt32(); break;
                case Part.Path: ReadPath(e); break;
            }
        }

        // Each waypoint comes as its offset from the one before.
        private void ReadPath(Entity e)
        {
            int flags = r.Flags(4);
            bool hasLinks = (flags & 1) != 0, crossing = (flags & 2) != 0;
            Slice<Waypoint> path = e.Walk.Path;
            e.Walk.Clear();
            e.Walk.Secret = (flags & 4) != 0;
            if (e.Walk.Secret) e.Walk.Bearing = Direction();
            e.Walk.Short = (flags & 8) != 0;
            if (e.Walk.Short) e.Walk.Goal = Vec();
            Vec at = default;
            for (int n = r.Count(Walk.MaxPath); n > 0; n--)
            {
                at += new Vec(r.Value(), r.Value(), r.Value());
                if (!at.Valid())
                {
                    throw new ProtocolException(World.OutOfBounds().Message);
                }
                path.Add(new Waypoint { At = at, Link = hasLinks && r.Flags(1) != 0 });
            }
            if (crossing && (path.Count == 0 || !path[0].Link))
            {
                throw new ProtocolException($"entity {e.ID} is on a link that its path lacks");
            }
            e.Walk.Crossing = crossing;
        }
    }
}
