#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly Shown shown = new Shown();

        // Stands for an entity that has gone: it has no effects, and runs nothing.
        private readonly Entity departed = new Entity();

        // Tells of new entities and abilities, which other events go on to name.
        private void ShowArrivals()
        {
            foreach (Entity e in view.Entities)
            {
                int i = shown.Index(e.ID, out bool known);
                if (!known)
                {
                    shown.Entities.Insert(i, new ShownEntity(e));
                    Emit(new Event { Kind = EventKind.EntityAdded, Entity = e.ID, Def = e.Unit, Position = e.Position });
                }
                if (e.Owned)
                {
                    ShowGranted(shown.Entities[i], e);
                }
            }
        }

        private void ShowGranted(ShownEntity s, Entity e)
        {
            for (int id = view.NextAbility(e, Tables.None); id != Tables.None; id = view.NextAbility(e, id))
            {
                int at = s.Abilities.Span.BinarySearch(id);
                if (at < 0)
                {
                    s.Abilities.Insert(~at, id);
                    Emit(new Event { Kind = EventKind.AbilityGranted, Entity = e.ID, Def = id });
                }
            }
        }

        // Tells how the view differs from what was last told.
        private void ShowState()
        {
            ShowObjects();
            for (int i = 0; i < shown.Entities.Count; i++)
            {
                ShownEntity s = shown.Entities[i];
                if (view.Entity(s.ID) is Entity e)
                {
                    ShowRunning(s, e);
                    ShowEffects(s, e);
                    ShowTags(s, e);
                    ShowAttributes(s, e);
                    ShowRevoked(s, e);
                    s.New = false;
                    continue;
                }
                // Its loops are stopped first, so that game code need not keep track of them.
                departed.ID = s.ID;
                ShowRunning(s, departed);
                ShowEffects(s, departed);
                Emit(new Event { Kind = EventKind.EntityRemoved, Entity = s.ID, Def = s.Unit });
                shown.Entities.RemoveAt(i--);
            }
        }

        private void ShowAttributes(ShownEntity s, Entity e)
        {
            for (int id = 0; id < e.Attrs.Length; id++)
            {
                Value now = e.Attrs[id].Current;
                if (now != s.Current[id] && !s.New)
                {
                    Emit(new Event { Kind = EventKind.AttributeChanged, Entity = e.ID, Def = id, Value = now, Old = s.Current[id] });
                }
                s.Current[id] = now;
            }
        }

        private void ShowTags(ShownEntity s, Entity e)
        {
            for (int id = 0; id < e.Tags.Length; id++)
            {
                bool has = e.Tags[id] > 0;
                if (has != s.Tags[id] > 0)
                {
                    Emit(new Event { Kind = has ? EventKind.TagGained : EventKind.TagLost, Entity = e.ID, Def = id, Resumed = has && (s.New || shown.Gap) });
                }
                s.Tags[id] = e.Tags[id];
            }
        }

        private void ShowRevoked(ShownEntity s, Entity e)
        {
            for (int i = 0; i < s.Abilities.Count; i++)
            {
                if (!e.Owned || view.Level(e, s.Abilities[i]) == 0)
                {
                    Emit(new Event { Kind = EventKind.AbilityRevoked, Entity = e.ID, Def = s.Abilities[i] });
                    s.Abilities.RemoveAt(i--);
                }
            }
        }

        // Notes an inhibited effect with the reason TargetTags, since its loop is silent.
        private void ShowEffects(ShownEntity s, Entity e)
        {
            if (EffectsAsShown(s, e))
            {
                return;
            }
            Slice<Event> next = shown.Next;
            next.Clear();
            foreach (ref Effect fx in e.Effects)
            {
                Event ev = view.EffectEvent(EventKind.EffectAdded, e, fx);
                ev.GUID = view.GUID(ev.Key.Activation);
                ev.Value = fx.Magnitudes[0];
                ev.Reason = Inhibition(fx);
                ev.Resumed = (s.New || shown.Gap) && fx.Start < confirmed.Tick;
                ev.Predicted = fx.Start > confirmed.Tick;
                next.Add(ev);
            }
            ShowDifference(s.Effects, next, EventKind.EffectRemoved);
        }

        // Tells which effects or objects, and which of their loops, have ended and begun, and makes next the list that was told.
        private void ShowDifference(Slice<Event> told, Slice<Event> next, EventKind removed)
        {
            var search = new IdSearch(next);
            foreach (ref Event old in told)
            {
                ShowEnded(old, next, removed, ref search);
            }
            search = new IdSearch(told);
            foreach (ref Event ev in next)
            {
                ShowBegun(ev, told, ref search);
            }
            told.CopyFrom(next);
        }

        private int LoopOf(in Event added) => added.Kind == EventKind.EffectAdded ? rules.Effects[added.Def].LoopCue : rules.Objects[added.Def].LoopCue;

        private void ShowEnded(Event old, Slice<Event> next, EventKind removed, ref IdSearch search)
        {
            int i = search.Find(old.ID);
            old.Predicted = old.Resumed = false;
            if (old.Reason == Reason.OK && (i < 0 || next[i].Reason != Reason.OK))
            {
                Cue(EventKind.CueStopped, LoopOf(old), old.ID, old);
            }
            if (i < 0)
            {
                old.Kind = removed;
                old.Reason = Reason.OK;
                Emit(old);
            }
        }

        private void ShowBegun(Event ev, Slice<Event> told, ref IdSearch search)
        {
            int i = search.Find(ev.ID);
            bool looping = ev.Reason == Reason.OK;
            ev.Reason = Reason.OK;
            if (i < 0)
            {
                Emit(ev);
            }
            if (looping && (i < 0 || told[i].Reason != Reason.OK))
            {
                Cue(EventKind.CueStarted, LoopOf(ev), ev.ID, ev);
            }
        }

        private static Reason Inhibition(in Effect fx) => fx.Inhibited ? Reason.TargetTags : Reason.OK;

        private static bool EffectsAsShown(ShownEntity s, Entity e)
        {
            if (s.Effects.Count != e.Effects.Count)
            {
                return false;
            }
            for (int i = 0; i < e.Effects.Count; i++)
            {
                ref Event told = ref s.Effects[i];
                ref Effect fx = ref e.Effects[i];
                if (told.Def != fx.Def || told.Key != fx.Key || told.Reason != Inhibition(fx))
                {
                    return false;
                }
            }
            return true;
        }

        private void ShowObjects()
        {
            Slice<Event> next = shown.Next;
            next.Clear();
            foreach (WorldObject o in view.Objects)
            {
                Event ev = World.ObjectEvent(EventKind.ObjectAdded, o);
                ev.GUID = view.GUID(o.Key.Activation);
                ev.Predicted = o.Born > confirmed.Tick;
                ev.Resumed = o.Born < confirmed.Tick && (shown.Gap || (shown.Entity(o.Key.Entity)?.New ?? true));
                next.Add(ev);
            }
            ShowDifference(shown.Objects, next, EventKind.ObjectRemoved);
        }
    }
}
