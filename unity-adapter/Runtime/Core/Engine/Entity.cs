#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed class Entity
    {
        // Everyone who sees the entity is sent these.
        public uint ID;
        public int Unit, Team;
        public Prefix Prefix;
        /// <summary>Whom it serves and goes with, or 0.</summary>
        public uint Summoner;
        public Pose Pose;
        /// <summary>The pose travels some other way, or not at all.</summary>
        public bool Carried;
        public readonly Walk Walk = new Walk();
        public Motion Motion;
        /// <summary>Has one entry during a motion that has actions.</summary>
        public readonly Slice<Course> Course = new Slice<Course>(firstCapacity: 1);
        /// <summary>Sums up its jumps and motions; see <see cref="Warp"/>. An owner's claim counts only if it was made after the same ones.</summary>
        public uint Warps;
        public bool Dead;
        public long RespawnAt;
        public Attr[] Attrs = Array.Empty<Attr>(); // by attribute
        public readonly Slice<Effect> Effects = new Slice<Effect>(); // oldest first
        public readonly Slice<Running> Running = new Slice<Running>(); // oldest first
        /// <summary>What each holder has put into the stacks that have several, by latest application.</summary>
        public readonly Slice<Effect> Parts = new Slice<Effect>();

        // Only its owner is sent these.
        public readonly Slice<Grant> Grants = new Slice<Grant>(); // by ability
        public readonly Slice<TagCooldown> Cooldowns = new Slice<TagCooldown>(); // by tag
        public readonly Slice<AbilityCharges> Charges = new Slice<AbilityCharges>(); // by ability
        public readonly Slice<Place> Places = new Slice<Place>(); // by name
        public readonly Slice<uint> Contacts = new Slice<uint>(); // met in its motion
        /// <summary>The number of the latest input to its motor.</summary>
        public uint Steered;

        public bool Owned;
        /// <summary>Counts each tag with its descendants. It follows from the rest.</summary>
        public int[] Tags = Array.Empty<int>();

        public readonly Private Private = new Private();
        public readonly Bookkeeping Book = new Bookkeeping();

        public ref Vec Position => ref Pose.Position;
        public ref Vec Facing => ref Pose.Facing;

        /// <summary>Copies all but the private part of src, reusing storage.</summary>
        public void CopyFrom(Entity src)
        {
            ID = src.ID;
            Unit = src.Unit;
            Team = src.Team;
            Prefix = src.Prefix;
            Summoner = src.Summoner;
            Pose = src.Pose;
            Carried = src.Carried;
            Walk.CopyFrom(src.Walk);
            Steered = src.Steered;
            Motion = src.Motion;
            Course.CopyFrom(src.Course);
            Contacts.CopyFrom(src.Contacts);
            Places.CopyFrom(src.Places);
            Warps = src.Warps;
            Dead = src.Dead;
            RespawnAt = src.RespawnAt;
            Owned = src.Owned;
            Copy(src.Attrs, ref Attrs);
            Copy(src.Tags, ref Tags);
            Effects.CopyFrom(src.Effects);
            Running.CopyFrom(src.Running);
            Parts.CopyFrom(src.Parts);
            Grants.CopyFrom(src.Grants);
            Cooldowns.CopyFrom(src.Cooldowns);
            Charges.CopyFrom(src.Charges);
            Private.Clear();
        }

        private static void Copy<T>(T[] from, ref T[] to)
        {
            if (to.Length != from.Length) to = new T[from.Length];
            Array.Copy(from, to, from.Length);
        }

        public void DropCourse()
        {
            Course.Clear();
            Contacts.Clear();
        }

        public bool HasTag(int tag) => Tags[tag] > 0;

        public bool HasAny(int[] tags)
        {
            foreach (int tag in tags)
            {
                if (HasTag(tag)) return true;
            }
            return false;
        }

        public bool Meets(Requirement q)
        {
            foreach (int tag in q.All)
            {
                if (!HasTag(tag)) return false;
            }
            return !HasAny(q.Not);
        }

        public void Face(Vec dir)
        {
            if (!dir.IsZero()) Facing = dir.Clamp().Unit();
        }

        /// <summary>Returns where an ability is in Running, or -1.</summary>
        public int RunningIndex(int ability) =>
            Running.FindIndex(ability, static (in Running run, int ability) => !run.Gone && run.Ability == ability);

        /// <summary>Returns where the activation with that number is in Running, or -1.</summary>
        public int RunningSeq(ulong seq) => Running.FindIndex(seq, static (in Running run, ulong seq) => !run.Gone && run.Seq == seq);

        // These three return where an entry is, or belongs.
        public int GrantIndex(int ability, out bool found) => Grants.Search(ability, static grant => grant.Ability, out found);

        public int CooldownIndex(int tag, out bool found) => Cooldowns.Search(tag, static held => held.Tag, out found);

        public int ChargesIndex(int ability, out bool found) => Charges.Search(ability, static held => held.Ability, out found);

        /// <summary>Returns the zero value when the tag is not cooling down.</summary>
        public Cooldown CooldownOf(int tag)
        {
            int i = CooldownIndex(tag, out bool found);
            return found ? Cooldowns[i].Cooldown : default;
        }

        /// <summary>Returns the zero value when none is spent.</summary>
        public Charges ChargesOf(int ability)
        {
            int i = ChargesIndex(ability, out bool found);
            return found ? Charges[i].Charges : default;
        }
    }
}
