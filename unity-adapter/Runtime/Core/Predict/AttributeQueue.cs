#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>
    /// The values that a client expects one attribute to take, so that it can tell
    /// a confirmed prediction from a wrong one (attributes.Queue in Go).
    /// </summary>
    internal sealed class AttributeQueue
    {
        public uint Entity;
        public int Attr;

        // The last entry that one of this client's requests caused.
        public long OwnTick;
        public Guid OwnGUID;

        private readonly Slice<Expectation> entries = new Slice<Expectation>();
        private Value confirmed;

        /// <summary>Empties the queue and records the server's value.</summary>
        public void Reset(Value server)
        {
            confirmed = server;
            entries.Clear();
        }

        /// <summary>Appends the value expected at a tick. An empty GUID marks one that this client did not cause.</summary>
        public void Push(long tick, Guid guid, Value value) => entries.Add(new Expectation { Tick = tick, GUID = guid, Value = value });

        /// <summary>
        /// Retires the entries through a tick and compares the server's value with the last of them. A mismatch
        /// empties the queue, and is a miss (false) only if the queue held an activation of this client's to blame.
        /// </summary>
        public bool Confirm(long tick, Value server, out Guid blamed)
        {
            Value expected = confirmed;
            int retired = 0;
            for (; retired < entries.Count && entries[retired].Tick <= tick; retired++)
            {
                expected = entries[retired].Value;
            }
            blamed = server == expected ? Guid.Empty : Blame(retired);
            entries.RemoveRange(0, server == expected ? retired : entries.Count);
            confirmed = server;
            return blamed == Guid.Empty;
        }

        // Returns the last activation among the retired entries, or else the first among the rest.
        private Guid Blame(int retired)
        {
            Guid guid = Guid.Empty;
            for (int i = 0; i < entries.Count; i++)
            {
                if (entries[i].GUID != Guid.Empty && (i < retired || guid == Guid.Empty))
                {
                    guid = entries[i].GUID;
                }
            }
            return guid;
        }

        private struct Expectation
        {
            public long Tick;
            public Guid GUID;
            public Value Value;
        }
    }
}
