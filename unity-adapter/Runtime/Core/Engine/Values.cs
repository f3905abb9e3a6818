#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>Who may know a number. The server reveals or hides a Personal one before it sends it.</summary>
    internal enum Secrecy : byte { Public, Personal, Hidden }

    /// <summary>
    /// The caller values that an activation, effect or object holds. The first Count entries of each array
    /// are in use, in order of name, and the rest are zero.
    /// </summary>
    internal struct Values
    {
        public byte Count;
        public Inline8<Secrecy> Secrecy; // Hidden is set, but only the server knows to what
        public Inline8<ushort> Names; // in Tables.CallerValues
        public Inline8<Value> Of;

        /// <summary>Returns where a name is, or belongs.</summary>
        private readonly int Find(int name, out bool set)
        {
            int i = 0;
            while (i < Count && Names[i] < name) i++;
            set = i < Count && Names[i] == name;
            return i;
        }

        public readonly bool Has(int name)
        {
            Find(name, out bool set);
            return set;
        }

        /// <summary>Gives 0 for a value that is missing or hidden.</summary>
        public readonly Reason Get(int name, out Value value)
        {
            value = Value.Zero;
            int i = Find(name, out bool set);
            if (!set) return Reason.MissingValue;
            if (Secrecy[i] == Core.Secrecy.Hidden) return Reasons.Unsure;
            value = Of[i];
            return Reason.OK;
        }

        /// <summary>Sets a value, and reports whether there was room for it.</summary>
        public bool Put(int name, Value value, Secrecy secrecy = default)
        {
            int i = Find(name, out bool set);
            if (!set)
            {
                if (Count == Tables.MaxCallerValues) return false;
                for (int to = Count; to > i; to--) Set(to, Names[to - 1], Of[to - 1], Secrecy[to - 1]);
                Count++;
            }
            Set(i, name, value, secrecy);
            return true;
        }

        private void Set(int i, int name, Value value, Secrecy secrecy)
        {
            Names[i] = (ushort)name;
            Of[i] = value;
            Secrecy[i] = secrecy;
        }

        /// <summary>Adds those of outer that this does not set. If they do not all fit, it adds only those named in keeps.</summary>
        public void Inherit(in Values outer, int[] keeps)
        {
            Values all = this, kept = this;
            bool fits = true;
            for (int i = 0; i < outer.Count; i++)
            {
                int name = outer.Names[i];
                if (Has(name)) continue;
                fits = fits && all.Put(name, outer.Of[i], outer.Secrecy[i]);
                if (Array.IndexOf(keeps, name) >= 0) kept.Put(name, outer.Of[i], outer.Secrecy[i]);
            }
            this = fits ? all : kept;
        }

        public readonly bool Same(in Values other)
        {
            for (int i = 0; i < Count; i++)
            {
                if (Names[i] != other.Names[i] || Of[i] != other.Of[i] || Secrecy[i] != other.Secrecy[i]) return false;
            }
            return Count == other.Count;
        }
    }
}
