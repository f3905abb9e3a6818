#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // An activation walks the phases of its ability's plan. Each is timed and begun. One that takes no time gives way to
        // the next at once; any other waits until its time is up or a request releases it, and is then completed.
        // Abilities start only between the steps of an operation, so Entity.Running does not grow during any of this.

        private Phase PhaseOf(in Running run) => Rules.Abilities[run.Ability].Plan.Phases[run.Phase];

        /// <summary>Sets the end and the first pulse of the phase that run is about to begin.</summary>
        private Reason TimePhase(in Scope s, ref Running run)
        {
            Phase phase = PhaseOf(run);
            Reason reason = EvalTicks(phase.Length, s, FirstTarget(s), out long length);
            length = Math.Max(length, phase.MinLength);
            run.End = run.Next = run.Pulses = 0;
            if (reason == Reasons.Unsure) return reason;
            if (length > 0 && !phase.Open) run.End = Tick + length;
            if (phase.Pulses) run.Next = run.Start + Rules.Abilities[run.Ability].Period.NextAge(Tick - run.Start);
            return reason;
        }

        /// <summary>Does what a phase starts with. cost is what a commit pays if it comes before the next wait.</summary>
        private void BeginPhase(in Scope s, int index, in Bill cost)
        {
            ref Running run = ref s.Source!.Running[index];
            Phase phase = PhaseOf(run);
            if (phase.Commits) Commit(s, run.Ability, cost);
            if (phase.Pulses && Rules.Abilities[run.Ability].PulseOnStart) Pulse(s.Source, index);
            if (run.End == 0 && !phase.Open) NextPhase(s, index, cost);
        }

        /// <summary>Moves an activation on, or ends it after its last phase.</summary>
        private void NextPhase(in Scope s, int index, in Bill cost)
        {
            Entity e = s.Source!;
            ref Running run = ref e.Running[index];
            if (run.Gone || run.Phase == Rules.Abilities[run.Ability].Plan.Phases.Count - 1)
            {
                End(e, index, Reason.OK);
                return;
            }
            if (PhaseOf(run) is { Commits: true, Waits: true }) // a channel or toggle, whose effects do not last into its recovery
            {
                Untie(e, new Ties { Holder = new Activation(e.ID, run.Seq), Aura = Tables.None });
                Settle();
            }
            run.Phase++;
            run.Start = Tick;
            Mark(e);
            Reason reason = TimePhase(s, ref run);
            if (reason == Reasons.Unsure)
            {
                AwaitServer(s, ref run, run.Phase);
                return;
            }
            ReportFailure(reason, s, e);
            BeginPhase(s, index, cost);
        }

        /// <summary>Ends a phase's wait.</summary>
        private void CompletePhase(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            if (PhaseOf(run).Holds) CompleteHold(e, index);
            else LeavePhase(RunningScope(e, run), index);
        }

        /// <summary>Does what a phase ends with, and moves on.</summary>
        private void LeavePhase(in Scope s, int index)
        {
            Entity e = s.Source!;
            ref Running run = ref e.Running[index];
            Phase phase = PhaseOf(run);
            if (phase.Finishes) RunFinish(s, run.Ability);
            Bill cost = default;
            if (phase.Rechecks)
            {
                Reason reason = Recheck(s, run.Ability);
                switch (reason)
                {
                    case Reason.OK:
                        Price(s, Rules.Abilities[run.Ability].Cost, out cost);
                        break;
                    case Reasons.Unsure:
                        AwaitServer(s, ref run, run.Phase + 1);
                        return;
                    default:
                        End(e, index, reason);
                        return;
                }
            }
            NextPhase(s, index, cost);
        }

        /// <summary>Repeats the checks of a commit that has waited.</summary>
        private Reason Recheck(in Scope s, int ability)
        {
            AbilityDef def = Rules.Abilities[ability];
            // Its own tags must not fail its own requirement.
            CountQuietly(s.Source!, def.Owned, -1);
            Reason reason = WeighRun(s, ability, def.Cost, Reason.SourceTags, CheckCommit(s, ability, aimed: true));
            CountQuietly(s.Source!, def.Owned, 1);
            return reason;
        }

        private void RunFinish(in Scope s, int ability)
        {
            AbilityDef def = Rules.Abilities[ability];
            Reason reason = WeighRun(s, ability, Array.Empty<CostDef>(), Reason.BadTarget, CheckTarget(s, def.Target));
            if (reason == Reason.OK) RunActions(s, def.OnFinish);
            else if (reason == Reasons.Unsure) DoubterOf(s.Source, Grade.Firm).Actions(def.OnFinish, s.Target);
        }

        /// <summary>Leaves the phases from first on unpredicted. The ability shows as running until the server says how it ended.</summary>
        private void AwaitServer(in Scope s, ref Running run, int first)
        {
            run.End = 0;
            Doubter d = DoubterOf(s.Source, Grade.Firm);
            d.Ending(run);
            d.Phases(Rules.Abilities[run.Ability], first, s.Target);
        }
    }
}
