#nullable enable
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Plays a connection's cues, and shows its projectiles and areas.</summary>
    internal sealed class Stage
    {
        readonly Hub hub;
        readonly Predictor predictor;
        readonly Spawned spawned;
        readonly Pool pool;
        readonly Flights flights;
        readonly HashSet<string> placedCues = new HashSet<string>();
        readonly List<Playing> playing = new List<Playing>();
        bool closed;

        public Stage(Hub hub, Predictor predictor, Spawned spawned, SmoothClock clock)
        {
            this.hub = hub;
            this.predictor = predictor;
            this.spawned = spawned;
            pool = new Pool(hub);
            flights = new Flights(hub, predictor, clock, pool);
            foreach (ObjectDef def in predictor.Rules.Objects)
            {
                if (!def.Area) placedCues.Add(predictor.Rules.Cues[def.HitCue]);
                placedCues.Add(predictor.Rules.Cues[def.EndCue]);
            }
        }

        /// <summary>Shows an event as the scene's maps say.</summary>
        public void Show(in AbilitySystemEvent e)
        {
            if (e.Kind == EventKind.ObjectAdded) flights.Add(e);
            else if (e.Kind == EventKind.ObjectRemoved) flights.Remove(e);
            else Play(hub.Cues, e);
        }

        public void Play(List<GameplayCues> maps, in AbilitySystemEvent e)
        {
            if (e.Kind is not (EventKind.CuePlayed or EventKind.CueStarted or EventKind.CueStopped or EventKind.CueCancelled)) return;
            // By index, since a listener may change either list.
            for (int m = 0; m < maps.Count; m++)
            {
                GameplayCues map = maps[m];
                for (int i = 0; i < map.Cues.Count && !closed; i++)
                    if (map.Cues[i].Name == e.Name) Play(map, map.Cues[i], e);
            }
        }

        public void Update()
        {
            if (closed) return;
            flights.Update();
            pool.Update();
            for (int i = 0; i < playing.Count; i++)
            {
                Playing p = playing[i];
                if (p.Loops ? p.Map == null || !p.Map.isActiveAndEnabled : NetworkTime.localTime >= p.End) Finish(i--);
                else if (!p.Cue.StayInPlace && TryGetAnchor(p.Cause, out Vector3 at, out Quaternion turn)) p.Visual.Put(at + turn * p.Cue.Offset, turn);
            }
        }

        /// <summary>Takes away all that is shown.</summary>
        public void Clear()
        {
            while (playing.Count > 0) Finish(playing.Count - 1);
            flights.Clear();
            pool.Clear();
        }

        public void Close()
        {
            closed = true;
            Clear();
        }

        void Play(GameplayCues map, GameplayCue cue, in AbilitySystemEvent e)
        {
            if (e.Kind == EventKind.CuePlayed || e.Kind == EventKind.CueStarted)
            {
                Start(map, cue, e);
                return;
            }
            int index = playing.Count - 1;
            while (index >= 0 && !playing[index].Is(map, cue, e)) index--;
            if (index >= 0) Remove(index);
            if (e.Kind == EventKind.CueCancelled) cue.Cancelled.Raise(e);
            else if (index >= 0) cue.Stopped.Raise(e);
        }

        void Start(GameplayCues map, GameplayCue cue, in AbilitySystemEvent e)
        {
            if (!TryGetAnchor(e, out Vector3 at, out Quaternion turn)) (at, turn) = (e.Position, Quaternion.identity);
            playing.Add(new Playing
            {
                Map = map,
                Cue = cue,
                Cause = e,
                Visual = pool.Take(cue.Prefab, at + turn * cue.Offset, turn, e),
                End = NetworkTime.localTime + (cue.Lifetime > 0 ? cue.Lifetime : GameplayCue.DefaultLifetime),
            });
            cue.Played.Raise(e);
        }

        // Ends a burst whose time is up, or a loop that will get no event to stop it.
        void Finish(int index)
        {
            Playing p = playing[index];
            Remove(index);
            if (!p.Loops || p.Map == null) return;
            var stop = new AbilitySystemEvent(EventKind.CueStopped, p.Cause.EntityId, p.Cause.Name, p.Cause.Guid, Reason.OK, p.Cause.Id);
            p.Cue.Stopped.Raise(new AbilitySystemEvent(stop, p.Cause.Entity, p.Cause.Other));
        }

        void Remove(int index)
        {
            Visual visual = playing[index].Visual;
            playing.RemoveAt(index);
            pool.Return(visual);
        }

        bool TryGetAnchor(in AbilitySystemEvent cue, out Vector3 position, out Quaternion rotation)
        {
            // A projectile's loop has the projectile's id, and names its source as the entity.
            if (flights.TryGetPose(cue.Id, out position, out rotation)) return true;
            if (cue.Kind == EventKind.CuePlayed && placedCues.Contains(cue.Name)) return false;
            if (spawned.Find(cue.EntityId) is AbilitySystemComponentMirror component)
            {
                (position, rotation) = (component.Body.Transform.position, component.Body.Transform.rotation);
                return true;
            }
            AbilitySystemComponent entity = predictor.View.Entity(cue.EntityId);
            (position, rotation) = (entity.Position.ToVector3(), entity.Facing.ToRotation());
            return entity.Exists;
        }

        struct Playing
        {
            public GameplayCues Map;
            public GameplayCue Cue;
            public AbilitySystemEvent Cause;
            public Visual Visual;
            public double End;

            public readonly bool Loops => Cause.Kind == EventKind.CueStarted;

            public readonly bool Is(GameplayCues map, GameplayCue cue, in AbilitySystemEvent e) =>
                Cause.Id == e.Id && Cue == cue && ReferenceEquals(Map, map) && Loops == (e.Kind == EventKind.CueStopped);
        }
    }
}
