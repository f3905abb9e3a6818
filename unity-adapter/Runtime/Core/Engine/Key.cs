#nullable enable
using System;
using System.Buffers.Binary;

namespace GasMirror.Core
{
    /// <summary>Names one request or use of an ability. With its entity's prefix it makes a GUID.</summary>
    internal struct Activation : IEquatable<Activation>
    {
        /// <summary>Set in the Seq of what the server starts; clients count up from 1.</summary>
        public const ulong ServerSeq = 1UL << 47;
        /// <summary>Also set when the rest is a hash of the cause, which a client can predict.</summary>
        public const ulong CausedSeq = 1UL << 46;
        /// <summary>That of the activation which gives an entity its unit's effects.</summary>
        public const ulong InnateSeq = ServerSeq;
        public const ulong MaxSeq = (1UL << 48) - 1;

        public uint Entity;
        public ulong Seq;

        public Activation(uint entity, ulong seq)
        {
            Entity = entity;
            Seq = seq;
        }

        /// <summary>Whether a client asked for the activation.</summary>
        public readonly bool Requested => Seq != 0 && Seq < ServerSeq;

        public readonly bool Equals(Activation other) => Entity == other.Entity && Seq == other.Seq;
        public override readonly bool Equals(object? obj) => obj is Activation other && Equals(other);
        public override readonly int GetHashCode() => HashCode.Combine(Entity, Seq);
        public static bool operator ==(in Activation a, in Activation b) => a.Equals(b);
        public static bool operator !=(in Activation a, in Activation b) => !a.Equals(b);
    }

    /// <summary>The part of a GUID that one login's activations share.</summary>
    internal readonly struct Prefix
    {
        public const int Length = 10;

        private readonly ulong head;
        private readonly ushort tail;

        public Prefix(ReadOnlySpan<byte> bytes)
        {
            head = BinaryPrimitives.ReadUInt64BigEndian(bytes);
            tail = BinaryPrimitives.ReadUInt16BigEndian(bytes.Slice(8));
        }

        public Guid GUID(ulong seq) => new Guid(
            (uint)(head >> 32), (ushort)(head >> 16), (ushort)head, (byte)(tail >> 8), (byte)tail,
            (byte)(seq >> 40), (byte)(seq >> 32), (byte)(seq >> 24), (byte)(seq >> 16), (byte)(seq >> 8), (byte)seq);
    }

    /// <summary>Names one thing that an activation caused, the same on server and client.</summary>
    internal struct Key : IEquatable<Key>
    {
        public ulong Seq;
        public uint Entity;
        public int Action;
        public uint Target;
        public uint Occurrence;

        public Key(Activation activation) : this() => Activation = activation;

        public Activation Activation
        {
            readonly get => new Activation(Entity, Seq);
            set => (Entity, Seq) = (value.Entity, value.Seq);
        }

        public readonly ulong Hash() => Hashing.Mix(0, Entity, Seq, (ulong)Action, Target, Occurrence);

        /// <summary>The occurrence number of the nth thing that follows from this key.</summary>
        public readonly uint Nested(ulong n) => (uint)Hashing.Mix(Hash(), n);

        public readonly bool Equals(Key other) =>
            Seq == other.Seq && Entity == other.Entity && Action == other.Action && Target == other.Target && Occurrence == other.Occurrence;
        public override readonly bool Equals(object? obj) => obj is Key other && Equals(other);
        public override readonly int GetHashCode() => (int)Hash();
        public static bool operator ==(in Key a, in Key b) => a.Equals(b);
        public static bool operator !=(in Key a, in Key b) => !a.Equals(b);
    }
}
