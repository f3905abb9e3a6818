#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>What a request to stop does to an ability that has a hold.</summary>
    internal enum StopKind : byte
    {
        /// <summary>Releases a hold as it was last aimed. After the hold it is like any other stop.</summary>
        Plain,
        /// <summary>Releases it at the request's target.</summary>
        Release,
        /// <summary>Only aims it anew.</summary>
        Turn,
        /// <summary>Cancels it.</summary>
        CallOff,
    }

    internal sealed partial class World
    {
        // An ability with a hold is in one of these states until its checks are repeated and it goes on to its next phase:
        //
        //   drawing    from the press until the hold's max; it then goes on by itself, or else is
        //   kept       with no end
        //   released   a release has come too soon, and it waits until Running.End

        private const int TurnsPerSecond = 10;

        /// <summary>Reports whether an activation can still be aimed and released.</summary>
        public bool Holding(in Running run) => PhaseOf(run).Holds && !run.Released;

        /// <summary>Returns where e's activation of an ability is if it is Holding, or else -1.</summary>
        private int HeldRun(Entity e, int ability)
        {
            int i = e.RunningIndex(ability);
            return i >= 0 && Holding(e.Running[i]) ? i : -1;
        }

        /// <summary>Reports whether a stop is meant to release or turn a hold, which may not have begun or be over.</summary>
        private bool ForHold(Entity e, in Request r)
        {
            if (!r.Stop || !Rules.Abilities[r.Ability].Holds || r.StopKind == StopKind.CallOff) return false;
            int i = e.RunningIndex(r.Ability);
            return r.Aims || i < 0 || PhaseOf(e.Running[i]).Holds;
        }

        private Reason CheckStop(Entity e, in Request r)
        {
            int i = e.RunningIndex(r.Ability);
            bool forHold = ForHold(e, r), requested = r.Activation.Requested;
            if (requested && Rules.Abilities[r.Ability].Uncancellable && !forHold) return Reason.NotAllowed;
            if (i < 0 || (forHold && !Holding(e.Running[i]))) return Reason.NotActive;
            return requested && PhaseOf(e.Running[i]).Recovers ? Reason.NotActive : Reason.OK;
        }

        /// <summary>Reports whether r would release a hold whose press is still in the input buffer.</summary>
        private bool FollowsBufferedPress(Entity e, in Request r) =>
            e.Private.BufferedUntil != 0 && e.Private.Buffered.Ability == r.Ability && ForHold(e, r);

        /// <summary>Carries out a request to stop that has passed its checks.</summary>
        private void Stop(Entity e, int index, in Request r)
        {
            ref Running run = ref e.Running[index];
            Phase phase = PhaseOf(run);
            bool owesRecovery = phase.Commits && !Rules.Abilities[run.Ability].Recovery.Empty; // a channel
            if (ForHold(e, r)) Release(e, index, r);
            else if (phase.Releasable) CompletePhase(e, index);
            else if (owesRecovery) NextPhase(RunningScope(e, run), index, default);
            else End(e, index, Reason.Cancelled);
        }

        /// <summary>Takes a request's aim for a hold and, unless that is all that it asks, ends the hold as soon as it may.</summary>
        private void Release(Entity e, int index, in Request r)
        {
            ref Running run = ref e.Running[index];
            Mark(e);
            if (r.Aims) TakeAim(e, ref run, r);
            if (r.StopKind == StopKind.Turn) return;
            actor = new Activation(e.ID, run.Seq);
            run.Released = true;
            long due = Tick;
            bool drawing = run.Phase == 0 && run.End != 0;
            if (drawing)
            {
                // If the press ran late, so does the release, and the hold is as long as its player saw it.
                long asSeen = Math.Min(run.Start + r.After, Tick + MaxLate);
                long earliest = Math.Max(run.Start + Rules.Abilities[run.Ability].Hold.Min, Tick);
                due = Math.Min(Math.Max(asSeen, earliest), run.End);
            }
            if (due > Tick) run.End = due;
            else CompleteHold(e, index);
        }

        /// <summary>Gives a hold the target of a request, and the inputs that it names.</summary>
        private void TakeAim(Entity e, ref Running run, in Request r)
        {
            Scope s = CastScope(e, r, run.Level);
            run.Target = s.Target;
            foreach (InputDef input in Rules.Abilities[run.Ability].Inputs)
            {
                if (!r.Values.Has(input.Index)) continue;
                s.Values.Get(input.Index, out Value bounded);
                run.Values.Put(input.Index, bounded);
            }
        }

        /// <summary>Ends a phase of a hold.</summary>
        private void CompleteHold(Entity e, int index)
        {
            ref Running run = ref e.Running[index];
            AbilityDef def = Rules.Abilities[run.Ability];
            if (run.Phase == 0) SetHeld(ref run.Values, Tick - run.Start);
            if (def.Hold.Waits && !run.Released)
            {
                NextPhase(RunningScope(e, run), index, default);
                return;
            }
            run.Released = true;
            if (def.Hold.Waits) run.Phase = 1;
            Mark(e);
            TrackAim(e, run);
            LeavePhase(RunningScope(e, run), index);
        }

        /// <summary>Gives the time held, in seconds, to the formulas that read it.</summary>
        private void SetHeld(ref Values values, long ticks)
        {
            if (Rules.Held != Tables.None) values.Put(Rules.Held, Value.FromInt(ticks) / Value.FromInt(Rules.TickRate));
        }

        /// <summary>Returns how long the source has held an ability, or else how long it could.</summary>
        private long HeldForInquiry(in Scope s, int ability)
        {
            int i = HeldRun(s.Source!, ability);
            if (i >= 0 && s.Source!.Running[i].Phase == 0) return Tick - s.Source.Running[i].Start;
            EvalTicks(Rules.Abilities[ability].Hold.Max, s, FirstTarget(s), out long longest);
            return longest;
        }

        /// <summary>
        /// Makes a client's request right for an ability that its view has held: a release says how long it has been held, and
        /// another press turns it, if that would change its aim and turns are not too frequent. turned is the tick of the last turn, or 0.
        /// </summary>
        public void FitToHold(Entity e, ref Request r, long turned)
        {
            int i = HeldRun(e, r.Ability);
            if (i < 0) return;
            ref Running run = ref e.Running[i];
            if (r.Stop)
            {
                if (run.Phase == 0) r.After = Tick - run.Start;
                return;
            }
            bool lastChance = run.End == Tick + 1 && turned < Tick;
            bool due = turned == 0 || Tick - turned >= (Rules.TickRate + TurnsPerSecond - 1) / TurnsPerSecond;
            if ((due || lastChance) && !CastScope(e, r, run.Level).Target.Same(run.Target)) (r.Stop, r.StopKind) = (true, StopKind.Turn);
        }

        /// <summary>Reports whether a client's request carries where its entity stands.</summary>
        public bool TakesPlace(Entity e, in Request r)
        {
            bool releases = ForHold(e, r) && r.StopKind != StopKind.Turn;
            return Rules.Abilities[r.Ability].Spatial && (!r.Stop || releases);
        }

        private readonly partial struct Doubter
        {
            /// <summary>A release that may or may not have been taken.</summary>
            public void Hold(in Request r)
            {
                Entity e = source!;
                int i = e.RunningIndex(r.Ability);
                Targets target = i >= 0 && !r.Aims ? e.Running[i].Target : w.CastScope(e, r, 1).Target;
                Phases(Rules.Abilities[r.Ability], 0, target);
            }
        }
    }
}
