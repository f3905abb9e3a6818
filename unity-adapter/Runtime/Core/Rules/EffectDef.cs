#nullable enable
using System;

namespace GasMirror.Core
{
    internal enum Lifetime : byte { Instant, Timed, Infinite }

    /// <summary>What the period does when an effect stops being inhibited.</summary>
    internal enum Resume : byte { KeepPhase, ResetPhase, ExecuteAndReset }

    internal enum StackGroup : byte { NoStacking, BySource, ByTarget }

    internal enum StackDuration : byte { RefreshDuration, KeepDuration, ExtendDuration }

    internal enum StackExpiry : byte { ClearAll, DropOne, RestartOnly }

    internal sealed class EffectDef
    {
        public string Name = "";
        public int[] Tags = Array.Empty<int>(); // descriptive
        public Lifetime Lifetime;
        public Formula Duration = Formula.None; // in ticks
        public Period Period;
        public bool ExecuteOnApply, KeepOnDeath;
        public Resume Resume;

        public Formula Chance = Formula.None; // empty always applies
        public Modifier[] Modifiers = Array.Empty<Modifier>();
        public int[] Grants = Array.Empty<int>(); // an instant effect announces these as gameplay events
        public Grant[] Abilities = Array.Empty<Grant>();

        public readonly Requirement Application = new(), Ongoing = new(), Removal = new();
        public int[] Dispels = Array.Empty<int>(), ImmuneTo = Array.Empty<int>(), ImmuneSources = Array.Empty<int>();
        public readonly Stacking Stacking = new();
        /// <summary>Taunt binds its carrier's requests to its source. Stealth hides its carrier from enemies, unless it has one with Reveal.</summary>
        public bool Taunt, Stealth, Reveal;

        public readonly Shield Shield = new();
        public readonly Critical Critical = new();
        public readonly Lifesteal Lifesteal = new();
        public CooldownChange[] Cooldowns = Array.Empty<CooldownChange>();
        public SignalDef[] Signals = Array.Empty<SignalDef>();

        public int[] OnApply = Array.Empty<int>(), OnExpire = Array.Empty<int>(), OnOverflow = Array.Empty<int>();
        public Handling? Guard; // against the projectiles that reach its carrier
        public int Cue, PeriodCue, LoopCue;

        // Set by the linker.
        public int[] Order = Array.Empty<int>(); // Modifiers in running order: bounds first
        public bool Live; // some magnitude is live
        public bool Conditioned; // its ongoing or removeWhen asks a formula
        public Instr[] Reads = Array.Empty<Instr>(); // of the formulas that it follows
        public int Far; // as Tables.Far
        public bool Followed; // some formula follows its stacks
        public bool Opaque; // clients cannot compute its executions

        /// <summary>Whether the modifiers act on current values and not on base.</summary>
        public bool Contributes => Lifetime != Lifetime.Instant && !Period.IsSet;

        /// <summary>Whether a formula may read caller values after the application.</summary>
        public bool KeepsValues => Follows || OnExpire.Length > 0 || (Period.IsSet && HasSideFormulas);

        /// <summary>Whether an instance has to hear of changes.</summary>
        public bool Follows => Live || Conditioned;

        private bool HasSideFormulas => Cooldowns.Length > 0 || !Lifesteal.Share.Empty;
    }

    internal sealed class Modifier
    {
        public int Attr;
        public Op Op;
        public Formula Magnitude = Formula.None;
        public bool Live; // follows later changes
    }

    internal sealed class Stacking
    {
        public StackGroup Group;
        public int Limit;
        public StackDuration Duration;
        public StackExpiry Expiry;
        public bool KeepPeriod, RefuseAtLimit;
    }

    /// <summary>Soaks up what effects subtract from an attribute. An empty Amount is no shield.</summary>
    internal sealed class Shield
    {
        public Formula Amount = Formula.None;
        public int Attr;
        public int[] Only = Array.Empty<int>(); // descriptive tags of the effects that it stops; empty is all
    }

    /// <summary>Multiplies an application's add modifiers. An empty Chance never does.</summary>
    internal sealed class Critical
    {
        public Formula Chance = Formula.None, Multiplier = Formula.None;
        public int Cue;
    }

    /// <summary>Gives the source a share of what an execution took. An empty Share gives none.</summary>
    internal sealed class Lifesteal
    {
        public Formula Share = Formula.None;
        public int Attr;
    }

    /// <summary>Shortens matching cooldowns and refills by Ticks, plus Share of what remains. Either may be empty.</summary>
    internal sealed class CooldownChange
    {
        public int Tag;
        public Formula Ticks = Formula.None, Share = Formula.None;
    }

    /// <summary>Sends a gameplay event whose magnitude is the size of the execution's change.</summary>
    internal sealed class SignalDef
    {
        public int Tag;
        public bool ToSource;
    }
}
