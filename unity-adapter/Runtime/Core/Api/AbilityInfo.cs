#nullable enable
using System;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>What a user interface needs to know to use an ability.</summary>
    public readonly struct AbilityInfo
    {
        internal AbilityInfo(AbilityDef def)
        {
            Name = def.Name;
            Kind = def.Kind;
            IsRequestable = def.Requestable;
            IsPredicted = !def.Unpredicted && !def.Hold.Max.Uses(Opcode.Hidden) && !def.Duration.Uses(Opcode.Hidden) &&
                !def.Require.When.Uses(Opcode.Hidden) && !def.Target.Filter.Require.When.Uses(Opcode.Hidden) &&
                !def.Target.RangeFormula.Uses(Opcode.Hidden) && !def.ChargesFormula.Uses(Opcode.Hidden);
            Target = def.Target.Kind;
            Relations = def.Target.Filter.Relations;
            MaxTargets = Math.Max(def.Target.Max, 1);
            ExactRange = def.Target.Range;
            NeedsLineOfSight = def.Target.LineOfSight;
            MaxCharges = def.Charges;
            CancelOnMove = def.CancelOnMove;
            Holds = def.Holds;
        }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>How it starts and how long it runs.</summary>
        public AbilityKind Kind { get; }

        /// <summary>Whether a client may start it.</summary>
        public bool IsRequestable { get; }

        /// <summary>Whether a client shows it before the server answers.</summary>
        public bool IsPredicted { get; }

        /// <summary>What it is aimed at.</summary>
        public TargetKind Target { get; }

        /// <summary>How a target entity may stand to the caster.</summary>
        public Relation Relations { get; }

        /// <summary>How many entities one request may name.</summary>
        public int MaxTargets { get; }

        /// <summary>How far it reaches, to the edge of a body. 0 is unlimited. If that varies, this is the most that it can be.</summary>
        public float Range => ExactRange.ToFloat();

        /// <summary>Whether a wall between the caster and the target stops it.</summary>
        public bool NeedsLineOfSight { get; }

        /// <summary>The size of its stock of charges, or 0 if it uses none. If that varies, this is the most that it can be.</summary>
        public int MaxCharges { get; }

        /// <summary>Whether its owner must stand still while it runs.</summary>
        public bool CancelOnMove { get; }

        /// <summary>Whether a press starts it and a release aims it.</summary>
        public bool Holds { get; }

        internal Value ExactRange { get; }
    }
}
