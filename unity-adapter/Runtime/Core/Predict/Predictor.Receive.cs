#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly ItemStream stream = new ItemStream();

        // A snapshot's entities are as of its tick, which the others have yet to reach, so it has a world of its own.
        private readonly Codec snapshots;
        private readonly List<Entity> entering = new List<Entity>();

        /// <summary>
        /// Takes the body of a snapshot message: entities that have come into view. They
        /// can be read at once. After a <see cref="ProtocolException"/>, give up the connection.
        /// </summary>
        public void Snapshot(ReadOnlySpan<byte> body)
        {
            snapshots.Read(body);
            long tick = snapshots.World.Tick = snapshots.Tick();
            int[] scenes = snapshots.Scenes();
            entering.Clear();
            while (snapshots.More)
            {
                entering.Add(snapshots.ReadEntity());
                CheckInView(entering.Count + Staying);
            }
            if (tick == 0 || started && tick <= confirmed.Tick)
            {
                throw new ProtocolException($"its tick {tick} has passed");
            }
            // A confirmed state that goes on has the ticks before this one still to derive. It is told in the changes.
            if (!started || Away)
            {
                confirmed.AdoptScenes(scenes);
            }
            view.AdoptScenes(scenes);
            if (!started)
            {
                started = true;
                confirmed.Tick = tick - 1;
                view.Tick = tick;
            }
            if (Away)
            {
                StartOver(tick);
            }
            midTick = true;
            foreach (Entity e in entering)
            {
                lastSeq = Math.Max(lastSeq, e.Private.LastSeq);
                e.Private.LastSeq = 0;
                places.Remove(e.ID);
                confirmed.InsertAhead(e, tick);
                var early = new Entity();
                early.CopyFrom(e);
                view.Insert(early);
            }
            confirmed.FindBarriers();
            view.FindBarriers();
        }

        /// <summary>
        /// Takes the body of a changes message: one tick's events, verdicts and patches. They show
        /// after the next Update. After a <see cref="ProtocolException"/>, give up the connection.
        /// </summary>
        public void Changes(ReadOnlySpan<byte> body)
        {
            if (!started || Away && !midTick)
            {
                throw new ProtocolException("changes came before any snapshot");
            }
            Derive(codec.Read(body).Range(1, Codec.MaxTickGap));
            int first = arrived.Count;
            stream.Restart();
            try
            {
                while (codec.More)
                {
                    codec.ReadItem(stream, out Item item);
                    Take(ref item);
                    CheckEvents();
                }
            }
            catch (ProtocolException)
            {
                arrived.Resize(first);
                throw;
            }
            if (midTick && wasDead.Count > 0)
            {
                AddMissedDeaths(first);
            }
            if (Away)
            {
                Away = false;
                shown.Gap = true;
                unsent.Clear(); // the server has answered for them
            }
            for (int i = first; i < arrived.Count; i++)
            {
                Locate(ref arrived[i]);
            }
            RecordPoses();
            confirmed.FindBarriers();
            midTick = false;
            stale = true;
            updated = false;
        }

        // Runs the confirmed state's own timers for some ticks.
        private void Derive(int ticks)
        {
            for (; ticks > 0; ticks--)
            {
                confirmed.Step();
                if (ticks > 1) // the last has yet to be patched
                {
                    RecordPoses();
                }
                foreach (ref Event ev in confirmed.Events)
                {
                    if (ev.Kind == EventKind.EffectExecuted)
                    {
                        arrived.Add(ev);
                    }
                }
                CheckEvents();
            }
        }

        private void Take(ref Item item)
        {
            switch (item.Kind)
            {
                case ItemKind.Patches:
                    TakePatches();
                    break;
                case ItemKind.EntityRemoved:
                    Remove(item.Event.Entity);
                    break;
                case ItemKind.Scenes:
                    confirmed.AdoptScenes(codec.Scenes());
                    break;
                case ItemKind.ObjectAdded:
                    AddObject();
                    break;
                case ItemKind.ObjectRemoved:
                    RemoveObject(item.Event);
                    break;
                default:
                    TakeEvent(ref item.Event, item.Implied);
                    break;
            }
        }

        private void AddObject()
        {
            WorldObject o = confirmed.TakeObject();
            codec.Object(o);
            int i = confirmed.ObjectIndex(o.ID, out bool known);
            confirmed.Objects.Insert(i, o);
            if (known)
            {
                confirmed.RemoveObjectAt(i + 1); // an area whose visitors have changed
            }
        }

        private void RemoveObject(in Event removal)
        {
            int i = confirmed.ObjectIndex(removal.Object, out bool known);
            if (known)
            {
                confirmed.Objects[i].Position = removal.Position;
                // One that was cleared away just goes from the view. It has no end cue, and one that was predicted is cancelled.
                if (removal.Reason == Reason.OK)
                {
                    Arrive(World.ObjectEvent(EventKind.ObjectRemoved, confirmed.Objects[i]));
                }
                confirmed.RemoveObjectAt(i);
            }
        }

        private void TakeEvent(ref Event ev, bool implied)
        {
            Entity? e = confirmed.Entity(ev.Entity);
            if (ev.Kind is EventKind.Accepted or EventKind.Refused)
            {
                Settle(ref ev);
            }
            else if (ev.Kind == EventKind.ObjectHit)
            {
                foreach (WorldObject o in confirmed.Objects)
                {
                    if (o.Key == ev.Key && !rules.Objects[o.Def].Area && !o.HasHit(ev.Entity))
                    {
                        o.Hits.Add(ev.Entity);
                    }
                }
            }
            else if (e == null)
            {
                throw new ProtocolException($"an event names the unknown entity {ev.Entity}");
            }
            else if (ev.Kind is EventKind.Died or EventKind.Respawned)
            {
                ev.Def = e.Unit;
            }
            else if (implied)
            {
                codec.Imply(e, ev);
                Rebuild(e);
            }
            if (ev.Kind == EventKind.EffectExecuted)
            {
                ev.ID = Hashing.Mix(ev.Key.Hash(), (ulong)confirmed.Tick, (ulong)arrived.Count); // a short period has several in a tick
            }
            Arrive(ev);
        }

        private void Arrive(Event ev)
        {
            ev.Tick = confirmed.Tick;
            if (ev.Kind != EventKind.Accepted && ev.Kind != EventKind.Refused)
            {
                ev.GUID = confirmed.GUID(ev.Key.Activation);
            }
            arrived.Add(ev);
        }

        private void TakePatches()
        {
            while (codec.More)
            {
                uint id = codec.ID();
                Entity e = confirmed.Entity(id) ?? throw new ProtocolException($"a patch names the unknown entity {id}");
                codec.ReadPatch(e);
                Rebuild(e);
            }
        }

        private void Rebuild(Entity e)
        {
            confirmed.Rebuild(e);
            confirmed.Reschedule(e);
        }

        // Gives an event that has no place of its own that of its entity.
        private void Locate(ref Event ev)
        {
            bool placeless = ev.Kind is EventKind.EffectApplied or EventKind.EffectRefused or EventKind.EffectExecuted
                or EventKind.Signal or EventKind.Died or EventKind.Respawned;
            if (placeless && confirmed.Entity(ev.Entity) is Entity e)
            {
                ev.Position = e.Position;
            }
        }
    }
}
