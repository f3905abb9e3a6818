#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    // A trigger that is a condition alone is tested once the operation that may have changed it has done its part.
    // Bookkeeping.Met lists those that were true when last tested, so that each fires only as it becomes true.
    internal sealed partial class World
    {
        private readonly List<Entity> awaited = new List<Entity>();

        /// <summary>Notes that e's triggers are to be tested.</summary>
        private void Await(Entity e)
        {
            if (Rules.Awaiting.Count == 0 || mode == Mode.Derive || e.Book.Awaited) return;
            e.Book.Awaited = true;
            awaited.Add(e);
        }

        private bool MayAwait(Entity e, int ability) => Level(e, ability) > 0 || MayHave(e, ability);

        private Scope AwaitScope(Entity e, int ability) =>
            new Scope { Key = new Key(new Activation(e.ID, 0)), Source = e, Team = e.Team, Level = Math.Max(Level(e, ability), 1) };

        /// <summary>Gives NotGranted if e lacks the ability, and SourceTags if its condition is false.</summary>
        private Reason AskTrigger(Entity e, int ability)
        {
            if (!MayAwait(e, ability)) return Reason.NotGranted;
            Formula when = Rules.Abilities[ability].Trigger.When;
            if (!e.Owned && (when.Uses(Opcode.Level) || when.Uses(Opcode.Table))) return Reasons.Unsure;
            return EvalCondition(when, AwaitScope(e, ability), e, Reason.SourceTags);
        }

        /// <summary>Queues the triggers whose conditions have become true.</summary>
        private void TestAwaited()
        {
            foreach (Entity e in awaited)
            {
                e.Book.Awaited = false;
                foreach (int id in Rules.Awaiting) TestTrigger(e, id);
            }
            awaited.Clear();
        }

        private void TestTrigger(Entity e, int ability)
        {
            Reason reason = AskTrigger(e, ability);
            bool waitsForReturn = e.Dead && !Rules.Abilities[ability].WhileDead; // it would be refused
            if (reason == Reasons.Unsure) DoubterOf(e, Grade.Firm).Cast(ability, Targets.At(instigator));
            else if (reason != Reason.OK) e.Book.Met.Remove(ability);
            else if (!waitsForReturn && e.Book.Met.Add(ability)) QueueTrigger(new Deferred { Entity = e, Ability = ability, Other = instigator });
            ReportFailure(reason, new Scope { Key = new Key(new Activation(e.ID, 0)) }, e);
        }

        /// <summary>Works out in a view what only the server keeps.</summary>
        private void RecallMet()
        {
            if (mode != Mode.Predict) return;
            foreach (int id in Rules.Awaiting)
            {
                foreach (Entity e in Entities)
                {
                    if (AskTrigger(e, id) == Reason.OK) e.Book.Met.Add(id);
                }
            }
        }

        /// <summary>Returns by how much e is past the threshold of a trigger, or 0 if that has none.</summary>
        private Value Excess(Entity e, int ability)
        {
            Formula p = Rules.Abilities[ability].Trigger.Excess;
            if (p.Empty) return Value.Zero;
            Eval(p, AwaitScope(e, ability), e, out Value v);
            return v;
        }

        /// <summary>Queues a trigger again if its run has moved its threshold nearer, and that is still passed.</summary>
        private void RepeatTrigger(in Deferred job, Value excessBefore)
        {
            if (Rules.Abilities[job.Ability].Trigger.Excess.Empty) return;
            Settle();
            if (Excess(job.Entity, job.Ability) >= excessBefore || AskTrigger(job.Entity, job.Ability) != Reason.OK) return;
            triggerDepth--; // it is no deeper than the first run
            QueueTrigger(job);
            triggerDepth++;
        }

        private readonly partial struct Doubter
        {
            /// <summary>The return of e to life, and the triggers that have waited for it.</summary>
            private void Revival(Entity e)
            {
                Signal(e, Tables.TagRespawn, e.ID);
                foreach (int id in Rules.Awaiting)
                {
                    if (!Rules.Abilities[id].WhileDead) Triggered(e, id, SourceID);
                }
            }
        }
    }
}
