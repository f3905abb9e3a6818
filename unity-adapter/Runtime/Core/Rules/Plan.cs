#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>What starts an ability. Nobody may start or stop one that its grant starts.</summary>
    internal enum Starter : byte { ByRequest, ByTrigger, ByGrant }

    /// <summary>What an ability's kind compiles to. The engine reads this, and never the kind.</summary>
    internal sealed class Plan
    {
        /// <summary>An activation goes through these in order, and ends after the last. Exactly one of them commits.</summary>
        public readonly List<Phase> Phases = new();
        public Starter StartedBy;
        public bool Persistent; // it runs on through cancels, interruptions, death and pulses that fail
        public bool HasAuras; // its tied effects in a shape are auras

        // These follow from the phases.
        public bool Lasting; // an activation can outlive the operation that starts it
        public int LastWait; // the last phase that it can wait in

        public static Plan Of(AbilityDef a)
        {
            var commit = new Phase { Commits = true };
            bool pulses = a.Period.IsSet;
            var plan = new Plan();
            if (a.Holds) plan.AddHold(a.Hold);
            switch (a.Kind)
            {
                case AbilityKind.Triggered:
                    plan.StartedBy = Starter.ByTrigger;
                    plan.Add(commit);
                    break;
                case AbilityKind.Cast:
                    plan.Add(new Phase { Length = a.Duration, Rechecks = true }).Add(commit);
                    break;
                case AbilityKind.Channel:
                    plan.Add(new Phase { Commits = true, Length = a.Duration, MinLength = 1, Open = a.Duration.Empty, Pulses = pulses, Finishes = true });
                    break;
                case AbilityKind.Toggle:
                    plan.HasAuras = true;
                    plan.Add(new Phase { Commits = true, Open = true, Pulses = pulses, Releasable = true });
                    break;
                case AbilityKind.Passive:
                    (plan.StartedBy, plan.Persistent, plan.HasAuras) = (Starter.ByGrant, true, true);
                    plan.Add(new Phase { Commits = true, Open = true, Pulses = pulses });
                    break;
                default:
                    plan.Add(commit);
                    break;
            }
            if (!a.Recovery.Empty) plan.Add(new Phase { Length = a.Recovery, Recovers = true });
            return plan;
        }

        private void AddHold(HoldDef hold)
        {
            Add(new Phase { Holds = true, Length = hold.Max, MinLength = 1, Rechecks = true });
            if (hold.Waits) Add(new Phase { Holds = true, Open = true, Rechecks = true });
        }

        public Plan Add(Phase phase)
        {
            if (phase.Waits)
            {
                Lasting = true;
                LastWait = Phases.Count;
            }
            Phases.Add(phase);
            return this;
        }
    }

    /// <summary>A stretch of an activation. One that is not Open and has no length is over at once.</summary>
    internal sealed class Phase
    {
        // At its start.
        public bool Commits; // it starts cooldowns, pays the cost and runs OnCommit

        // While it lasts.
        public Formula Length = Formula.None; // in ticks
        public long MinLength;
        public bool Open; // it has no set end
        public bool Pulses;
        public bool Holds; // a release ends it, and gives the aim
        public bool Recovers; // the ability has done its work, and no client can stop it
        public bool Releasable; // a request to stop completes the phase, and does not cancel the ability

        // When it completes, after a wait.
        public bool Rechecks; // the commit is still to come, so its checks must pass again
        public bool Finishes; // OnFinish runs if the target is still valid

        /// <summary>Whether it can take time.</summary>
        public bool Waits => Open || !Length.Empty;
    }
}
