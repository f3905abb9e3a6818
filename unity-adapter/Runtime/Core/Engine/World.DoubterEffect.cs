#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private readonly partial struct Doubter
        {
            /// <summary>An effect that the source applies to e.</summary>
            public void Application(int id, Entity e)
            {
                EffectDef def = Rules.Effects[id];
                if (def.Lifetime == Lifetime.Instant)
                {
                    Execution(def, e);
                    foreach (int tag in def.Grants) Signal(e, tag, SourceID);
                }
                else
                {
                    if (!def.Period.IsSet) SideEffects(def, e);
                    else if (def.ExecuteOnApply || def.Stacking.KeepPeriod) Execution(def, e); // the stack that it joins may be due at any time
                    else After(def.Period.NextAge(0)).Execution(def, e);
                    Presence(id, e);
                }
                for (int i = 0; def.Dispels.Length > 0 && i < e.Effects.Count; i++)
                {
                    ref Effect fx = ref e.Effects[i];
                    if (!fx.Gone && w.Matches(Rules.Effects[fx.Def], def.Dispels)) Presence(fx.Def, e);
                }
                Targets carrier = Targets.At(e.ID);
                Actions(def.OnApply, carrier);
                Actions(def.OnOverflow, carrier);
                AfterLength(def.Duration).Actions(def.OnExpire, carrier);
            }

            public void Execution(EffectDef def, Entity e)
            {
                foreach (Modifier m in def.Modifiers) Change(e, m.Attr);
                if (!def.Lifesteal.Share.Empty && source != null) Value(source, def.Lifesteal.Attr, DoubtKind.Value);
                SideEffects(def, e);
            }

            private void SideEffects(EffectDef def, Entity e)
            {
                foreach (CooldownChange change in def.Cooldowns)
                {
                    Add(e, DoubtKind.Reduction, change.Tag);
                    Tag(e, change.Tag);
                }
                foreach (SignalDef signal in def.Signals)
                {
                    if (!signal.ToSource) Signal(e, signal.Tag, SourceID);
                    else if (source != null) Signal(source, signal.Tag, e.ID);
                }
            }

            /// <summary>An execution of one modifier, which may use up shields.</summary>
            public void Change(Entity e, int attr)
            {
                Value(e, attr, DoubtKind.Value);
                foreach (int i in w.EffectsIn(e, Role.Shielding))
                {
                    ref Effect fx = ref e.Effects[i];
                    Shield shield = Rules.Effects[fx.Def].Shield;
                    if (fx.Active && !shield.Amount.Empty && shield.Attr == attr) Presence(fx.Def, e);
                }
            }

            /// <summary>A lasting effect that comes, changes or goes.</summary>
            public void Presence(int id, Entity e)
            {
                if (!Add(e, DoubtKind.Effect, id)) return;
                EffectDef def = Rules.Effects[id];
                for (int i = 0; def.Contributes && i < def.Modifiers.Length; i++) Value(e, def.Modifiers[i].Attr, DoubtKind.Value);
                if (!def.Shield.Amount.Empty) Value(e, def.Shield.Attr, DoubtKind.Value);
                Tags(e, def.Grants);
                if (def.Followed) Followers(e, Opcode.Stacks, id);
                foreach (Grant lent in def.Abilities)
                {
                    Level(e, lent.Ability);
                    int running = e.RunningIndex(lent.Ability);
                    if (running >= 0) By(e).Ending(e.Running[running]);
                    else if (Rules.Abilities[lent.Ability].Plan.StartedBy == Starter.ByGrant) By(e).Cast(lent.Ability, default);
                }
            }

            /// <summary>A change of an attribute, of the kind Value or Spending.</summary>
            public void Value(Entity e, int attr, DoubtKind kind)
            {
                if (w.mode != Mode.Predict || !Rules.Units[e.Unit].Has[attr]) return;
                if (attr == Rules.Life) Faintly().Death(e);
                if (!Add(e, kind, attr)) return;
                for (int id = 0; Rules.Attributes[attr].IsBound && id < Rules.Attributes.Length; id++)
                {
                    AttributeDef bounded = Rules.Attributes[id];
                    if (Array.IndexOf(bounded.MinOf, attr) >= 0 || Array.IndexOf(bounded.MaxOf, attr) >= 0) Value(e, id, DoubtKind.Value);
                }
                if (Rules.Attributes[attr].Followed) Followers(e, Opcode.Attr, attr);
            }

            private void Tags(Entity e, int[] tags)
            {
                foreach (int tag in tags) Tag(e, tag);
            }

            /// <summary>A tag that is gained or lost.</summary>
            private void Tag(Entity e, int tag)
            {
                if (!Add(e, DoubtKind.Tag, tag)) return;
                foreach (int i in w.EffectsIn(e, Role.Conditional))
                {
                    ref Effect fx = ref e.Effects[i];
                    EffectDef def = Rules.Effects[fx.Def];
                    if (!fx.Gone && (Asks(def.Ongoing, tag) || Asks(def.Removal, tag))) Presence(fx.Def, e);
                }
                foreach (ref Running run in e.Running)
                {
                    if (!run.Gone && Rules.IsAny(tag, Rules.Abilities[run.Ability].InterruptedBy)) By(e).Ending(run);
                }
                foreach (int id in Rules.Triggers)
                {
                    TriggerDef awaited = Rules.Abilities[id].Trigger;
                    if (awaited.On is TriggerKind.OnTagGained or TriggerKind.OnTagLost && Rules.Is(tag, awaited.Tag)) Triggered(e, id, SourceID);
                }
                Followers(e, Opcode.Tag, tag);
            }

            private bool Asks(Requirement q, int tag) => Rules.IsAny(tag, q.All) || Rules.IsAny(tag, q.Not);

            public void Signal(Entity e, int tag, uint other)
            {
                foreach (int id in Rules.Triggers)
                {
                    if (w.WaitsFor(id, TriggerKind.OnSignal, tag)) Triggered(e, id, other);
                }
            }

            private void Triggered(Entity e, int ability, uint other)
            {
                if (w.Level(e, ability) > 0 || w.MayHave(e, ability)) By(e).Cast(ability, Targets.At(other));
            }

            /// <summary>
            /// The death of e by the source's doing, or its revival. A faint one leaves out e's own effects:
            /// most unpredicted hits kill nobody, and nothing lands on one whom they do.
            /// </summary>
            public void Death(Entity e)
            {
                Kill(e);
                if (!Add(e, DoubtKind.Death)) return;
                Tag(e, Tables.TagDead);
                if (e.Dead)
                {
                    Revival(e);
                    return;
                }
                Signal(e, Tables.TagDeath, w.Leader(SourceID));
                SummonsGo(e);
                if (e.Motion.End != 0) Add(e, DoubtKind.Place); // death stops it
                long delay = Rules.Units[e.Unit].Respawn;
                if (delay > 0) After(delay).Respawn(e);
                foreach (ref Running run in e.Running)
                {
                    AbilityDef def = Rules.Abilities[run.Ability];
                    if (run.Gone || def.WhileDead) continue;
                    if (def.Plan.Persistent) By(e).TiesOnOthers(run.Seq);
                    else By(e).Ending(run);
                }
                AimsAt(e);
                if (grade != Grade.Firm) return;
                foreach (ref Effect fx in e.Effects)
                {
                    if (!fx.Gone && !w.Outlasts(e, fx)) Presence(fx.Def, e);
                }
            }

            /// <summary>The return of e, with its attributes restored and at another place.</summary>
            public void Respawn(Entity e)
            {
                Add(e, DoubtKind.All);
                Tag(e, Tables.TagDead);
                Revival(e);
            }

            /// <summary>The end of the running abilities that are aimed at an entity.</summary>
            private void AimsAt(Entity target)
            {
                foreach (uint id in target.Book.Aimers)
                {
                    if (!(w.Entity(id) is Entity aimer)) continue;
                    foreach (ref Running run in aimer.Running)
                    {
                        if (!run.Gone && w.NeedsTarget(run) && run.Target.Names(target.ID)) By(aimer).Ending(run);
                    }
                }
            }
        }
    }
}
