#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // An operation is one thing that happens (a request, a timer, a hit) with all that follows from it. Operations do not nest.

        // These keep the causes of different kinds of operation apart. 1 and 8 are the server's alone.
        private const ulong CauseRequest = 2, CauseAbility = 3, CauseExecution = 4, CauseExpiry = 5, CauseRecovery = 6, CauseObject = 7, CauseWalk = 9,
            CauseCourse = 10;

        private enum DeferredKind : byte { Trigger, Grants }

        /// <summary>Work that waits until what caused it has finished.</summary>
        private struct Deferred
        {
            public DeferredKind Kind;
            public Entity Entity;
            public int Depth, Ability;
            public uint Other;
            public Value Magnitude;
            public bool Hidden; // this client cannot know the magnitude
            /// <summary>The ability's when it was triggered. It counts if the same change took the ability away, and so orphaned the job.</summary>
            public int Level;
            public bool Orphaned;
        }

        private ulong cause; // identifies the operation alike on server and client, to name the activations that it starts
        private Activation actor; // the activation at work, and none for an effect's own timers
        private uint instigator; // the source of the change in hand
        private int triggerDepth;
        private int triggers; // queued so far
        private List<Entity> unsettled = new List<Entity>(), settling = new List<Entity>();
        private readonly Slice<Deferred> deferred = Slice<Deferred>.Reserved(32);
        private readonly Slice<ulong> started = Slice<ulong>.Reserved(32); // a hash for each activation named by Caused

        private void Begin(ulong cause, Activation actor)
        {
            this.cause = cause;
            this.actor = actor;
            instigator = actor.Entity;
            started.Clear();
            workLimit = Math.Min(work + MaxOperationWork, TickBudget);
        }

        /// <summary>Runs the consequences of the operation.</summary>
        private void Finish()
        {
            for (int i = 0, older = 0; ; i++)
            {
                Settle();
                Reap();
                SettleBarriers();
                TestAwaited();
                NoteOrphans(older);
                older = deferred.Count;
                lapsed.Clear();
                if (i == deferred.Count) break;
                Deferred job = deferred[i];
                triggerDepth = job.Depth;
                if (job.Kind == DeferredKind.Trigger) RunTrigger(job);
                else SyncGrants(job.Entity);
            }
            deferred.Clear();
            triggerDepth = triggers = 0;
            overrun = false;
            actor = default;
        }

        private void Later(Deferred job)
        {
            job.Depth = triggerDepth + 1;
            // Cleaning up after the last trigger must not be cut off with it.
            bool cut = job.Depth > 2 * MaxDepth || work >= workLimit + MaxOperationWork;
            if (job.Kind == DeferredKind.Trigger)
            {
                triggers++;
                cut = job.Depth > MaxDepth || triggers > MaxDeferred || Exhausted(job.Entity);
            }
            if (cut) Overrun(job.Entity);
            else deferred.Add(job);
        }

        /// <summary>
        /// Names an activation that the operation starts on e. It counts only earlier ones of the same
        /// ability, so that a client that cannot see all the others still arrives at the server's name.
        /// </summary>
        private Activation Caused(Entity e, int ability)
        {
            ulong basis = Hashing.Mix(cause, e.ID, (ulong)ability);
            ulong earlier = 0;
            foreach (ulong other in started)
            {
                if (other == basis) earlier++;
            }
            started.Add(basis);
            return new Activation(e.ID, Activation.ServerSeq | Activation.CausedSeq | (Hashing.Mix(basis, earlier) & (Activation.CausedSeq - 1)));
        }

        /// <summary>Notes that e's requirements and values must be worked out again.</summary>
        private void Touch(Entity e)
        {
            Mark(e);
            NoteStanding(e);
            if (e.Book.Unsettled) return;
            e.Book.Unsettled = true;
            unsettled.Add(e);
        }

        /// <summary>
        /// Retests and recomputes the touched entities until nothing changes.
        /// It adds no effect and starts no ability, so it never re-enters.
        /// </summary>
        private void Settle()
        {
            for (int pass = 0; unsettled.Count > 0; pass++)
            {
                (settling, unsettled) = (unsettled, settling);
                unsettled.Clear();
                foreach (Entity e in settling)
                {
                    e.Book.Unsettled = false;
                    if (pass < MaxPasses)
                    {
                        Retest(e);
                        RefreshLive(e);
                    }
                    else
                    {
                        e.Book.Reask = false;
                        Overrun(e);
                    }
                    // Past the limit this alone runs, so that current values still follow from the state.
                    if (Recompute(e) && pass < MaxPasses) WakeFollowers(e);
                    if (pass < MaxPasses) RetestConditions(e);
                }
            }
        }
    }
}
