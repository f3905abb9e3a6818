#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed class AbilityDef
    {
        public string Name = "";
        public AbilityKind Kind;

        public int[] Tags = Array.Empty<int>(); // descriptive
        public int[] Owned = Array.Empty<int>(); // the owner has these while it runs
        public int[] Cancels = Array.Empty<int>(), Blocks = Array.Empty<int>(), InterruptedBy = Array.Empty<int>();
        public readonly Requirement Require = new();

        public bool WhileDead, ServerOnly, Unpredicted, Uncancellable;

        public CostDef[] Cost = Array.Empty<CostDef>();
        public CooldownDef[] Cooldowns = Array.Empty<CooldownDef>();
        public Tolerance Tolerance;
        public int Charges; // 0 uses none
        public Formula ChargesFormula = Formula.None; // see Extent.cs
        public Formula Refill = Formula.None; // in ticks
        public int ChargeTag; // what a CooldownChange matches

        public readonly HoldDef Hold = new();
        public Formula Recovery = Formula.None; // in ticks

        /// <summary>The cast time or the channel's length, in ticks. A channel with none runs until it is stopped.</summary>
        public Formula Duration = Formula.None;
        public Period Period;
        public bool PulseOnStart;
        public CostDef[] PulseCost = Array.Empty<CostDef>();

        public readonly Targeting Target = new();
        public InputDef[] Inputs = Array.Empty<InputDef>();
        public readonly TriggerDef Trigger = new();

        public int[] OnCommit = Array.Empty<int>(), OnPulse = Array.Empty<int>(), OnFinish = Array.Empty<int>();
        // These bear on a motor while it runs.
        public Value SpeedLoss; // the share of its owner's speed that it takes
        public bool CancelOnMove;

        public bool Scripted; // it has Go code, which is all that a client is told of that
        public int Cue, LoopCue;

        // Set by the linker.
        public Plan Plan = new();
        public bool Spatial; // its requests carry a place
        public bool Dashes; // one of its own actions is a dash

        public bool Holds => !Hold.Max.Empty;

        /// <summary>Whether a client may start it.</summary>
        public bool Requestable => Plan.StartedBy == Starter.ByRequest && !ServerOnly;
    }

    /// <summary>The time between the press that starts an ability and the release that aims it.</summary>
    internal sealed class HoldDef
    {
        /// <summary>The caller value that carries how many seconds an ability was held.</summary>
        public const string HeldName = "(held)";

        public Formula Max = Formula.None; // in ticks; empty if the ability is not held
        public long Min; // an earlier release takes effect only then
        public bool Waits; // at Max it is kept until it is released; otherwise it then releases itself
    }

    /// <summary>Takes Amount from the owner's base value.</summary>
    internal sealed class CostDef
    {
        public int Attr;
        public Formula Amount = Formula.None;
    }

    /// <summary>Shared by all abilities that name its tag, which the owner has while it runs.</summary>
    internal sealed class CooldownDef
    {
        public int Tag;
        public Formula Duration = Formula.None; // in ticks
    }

    /// <summary>A caller value that a client may supply, clamped to its bounds.</summary>
    internal sealed class InputDef
    {
        public int Index;
        public Value Min, Max;
    }

    internal enum TriggerKind : byte { OnSignal, OnTagGained, OnTagLost, OnCondition }

    internal sealed class TriggerDef
    {
        public TriggerKind On;
        public int Tag;
        // OnCondition fires as When becomes true, and again after a run that lowers Excess and leaves When true.
        public Formula When = Formula.None, Excess = Formula.None;
        public int Far; // as Tables.Far
    }

    internal sealed class Targeting
    {
        public TargetKind Kind;
        public int Max; // for TargetKind.Entities
        public Value Range; // to the edge of a body; 0 is unlimited
        public Formula RangeFormula = Formula.None; // see Extent.cs
        public bool LineOfSight;
        public bool Chosen; // by whoever asks, and not by a trigger; set by the linker
        public bool Usable; // the ability uses it, so it must offer that; set by the linker
        public readonly Filter Filter = new();
    }

    /// <summary>Picks entities. The dead pass only if Require.All names TagDead.</summary>
    internal sealed class Filter
    {
        public Relation Relations;
        public readonly Requirement Require = new();
        public bool OrDead; // the dead pass beside the living

        /// <summary>Returns a copy that takes only some sides.</summary>
        public Filter Within(Relation sides)
        {
            var narrower = (Filter)MemberwiseClone();
            narrower.Relations &= sides;
            return narrower;
        }
    }
}
