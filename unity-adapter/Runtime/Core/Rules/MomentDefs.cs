#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>What a dash or knockback does on its way and at its end.</summary>
    internal sealed class CourseDef
    {
        public int[] OnContact = Array.Empty<int>(), OnEnd = Array.Empty<int>();
        public readonly Filter Filter = new(); // whom it makes contact with
        public Formula Radius = Formula.None; // of contact; empty is the mover's own
        public bool Stops; // at its first contact

        /// <summary>Whether it matters whom the mover meets.</summary>
        public bool Touches => Stops || OnContact.Length > 0;
    }

    /// <summary>Takes an action or a projectile on from each whom it reaches to the nearest that it has not.</summary>
    internal sealed class ChainDef
    {
        public const int MaxHops = 256;

        public Formula Hops = Formula.None, Range = Formula.None;
        /// <summary>Limits it to the source's enemies, or to the rest, as its first recipient is.</summary>
        public bool KeepsSide;

        private Filter? enemies, friends;

        /// <summary>Returns its action's filter for the hops that follow a first recipient.</summary>
        public Filter FilterFor(Filter whole, Relation first)
        {
            if (!KeepsSide) return whole;
            return first == Relation.Enemy ? enemies ??= whole.Within(Relation.Enemy) : friends ??= whole.Within(Relation.Self | Relation.Ally);
        }
    }

    /// <summary>What becomes of an object that is taken out of play before its time.</summary>
    internal enum Fate : byte { Remove, Detonate, Reflect }

    /// <summary>Deals a fate to some kinds of object. An action does so once; an effect or area, to the projectiles that reach it.</summary>
    internal sealed class Handling
    {
        public Fate Fate;
        public int[] Objects = Array.Empty<int>(); // sorted
        public Relation Relations; // of their sources
        public int Keep; // an action spares the newest so many

        public bool Takes(int def) => Array.BinarySearch(Objects, def) >= 0;
    }

    /// <summary>What an area does to those who cross its edge.</summary>
    internal sealed class WatchDef
    {
        public int[] OnEnter = Array.Empty<int>(), OnLeave = Array.Empty<int>();
    }

    internal sealed partial class RulesDecoder
    {
        // The names of places, and the parts that few entries have, each as a list of those that do.
        private void ReadMoments()
        {
            rules.Places = List(Name);
            Sparse(rules.Actions, a => a.Course = ReadCourse());
            Sparse(rules.Actions, a => a.Chain = ReadChain());
            Sparse(rules.Objects, o => o.Chain = ReadChain());
            Sparse(rules.Objects, o => o.Guard = ReadGuard());
            Sparse(rules.Effects, e => e.Guard = ReadGuard());
        }

        private void CheckPlaces()
        {
            foreach (ActionDef a in rules.Actions)
            {
                bool hasPlace = a.Kind is ActionKind.Remember or ActionKind.ReturnTo;
                if (hasPlace && a.Place >= rules.Places.Length) throw new ProtocolException($"place {a.Place} has no name");
            }
        }

        private CourseDef ReadCourse()
        {
            var course = new CourseDef { OnContact = Actions(), OnEnd = Actions() };
            Read(course.Filter);
            course.Radius = ReadFormula();
            course.Stops = Flag();
            return course;
        }

        private ChainDef ReadChain() => new ChainDef { Hops = ReadFormula(), Range = ReadFormula(), KeepsSide = Flag() };

        private Handling ReadGuard()
        {
            rules.HasGuards = true;
            return ReadHandling();
        }

        private Handling ReadHandling()
        {
            int least = 0;
            var handling = new Handling
            {
                Fate = (Fate)UpTo((int)Fate.Reflect),
                Objects = List(NextObject, rules.Objects.Length),
                Relations = (Relation)UpTo((int)(Relation.Self | Relation.Ally | Relation.Enemy)),
                Keep = UpTo(Tables.MaxEntries),
            };
            rules.HasReflections |= handling.Fate == Fate.Reflect;
            return handling;

            int NextObject()
            {
                int id = reader.Range(least, rules.Objects.Length - 1);
                least = id + 1;
                return id;
            }
        }

        private void ReadWatch(ObjectDef o)
        {
            o.Watch = new WatchDef { OnEnter = Actions(), OnLeave = Actions() };
            o.MaxHits = UpTo(Tables.MaxEntries);
        }
    }
}
