#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        /// <summary>
        /// Takes the body of an audit message, a fresh snapshot of the confirmed tick, and compares it
        /// with the confirmed state. With no request pending, it also checks that the view is what
        /// follows from that snapshot. It returns the first difference in words, or "".
        /// </summary>
        public string Audit(ReadOnlySpan<byte> body)
        {
            World fresh = ReadAudit(body);
            ApplyPlaces();
            if (Compare(confirmed, fresh) is string inConfirmed)
            {
                return $"confirmed at tick {fresh.Tick}: {inConfirmed}";
            }
            Refresh();
            // If a frame came between the changes and the audit, the view has run on from places that have since changed.
            if (pending.Count > 0 || updated || SteersAhead)
            {
                return "";
            }
            fresh.FindBarriers(); // the comparison has given it the poses that transforms carry
            PlaceOthers(fresh, playback.Tick);
            while (fresh.Tick < view.Tick)
            {
                fresh.Step();
            }
            ApplyClaims(fresh); // where the player says it is, which no snapshot holds
            return Compare(view, fresh) is string inView ? $"view at tick {fresh.Tick}: {inView}" : "";
        }

        private World ReadAudit(ReadOnlySpan<byte> body)
        {
            var fresh = new World(rules, Mode.Predict);
            var c = new Codec(fresh);
            Reader r = c.Read(body);
            fresh.Tick = c.Tick();
            fresh.AdoptScenes(c.Scenes());
            for (int n = r.Count(World.MaxObjects); n > 0; n--)
            {
                var o = new WorldObject();
                c.Object(o);
                fresh.Objects.Add(o);
            }
            var entities = new List<Entity>();
            while (c.More)
            {
                entities.Add(c.ReadEntity());
                CheckInView(entities.Count);
            }
            if (fresh.Tick != confirmed.Tick || midTick)
            {
                throw new ProtocolException($"it is of tick {fresh.Tick}, not {confirmed.Tick}");
            }
            fresh.Load(entities);
            return fresh;
        }

        private string? Compare(World got, World want)
        {
            if (!got.HasScenes(want.Scenes))
            {
                return "other scenes are loaded";
            }
            if (got.Entities.Count != want.Entities.Count || got.Objects.Count != want.Objects.Count)
            {
                return $"{got.Entities.Count} entities and {got.Objects.Count} objects, not {want.Entities.Count} and {want.Objects.Count}";
            }
            for (int i = 0; i < want.Entities.Count; i++)
            {
                Entity e = want.Entities[i];
                Excuse(e, got.Entities[i]);
                if (Diff.Of(got.Entities[i], e) is string d)
                {
                    return $"entity {e.ID}: {d}";
                }
            }
            for (int i = 0; i < want.Objects.Count; i++)
            {
                WorldObject mine = got.Objects[i], o = want.Objects[i];
                // Only launch and impact travel, so a homing flight is the client's own estimate;
                // a predicted object has no id from the server; and hits out of sight are not told.
                o.ID = mine.ID;
                o.Hits.CopyFrom(mine.Hits);
                o.Visitors.CopyFrom(mine.Visitors);
                if (rules.Objects[o.Def].Steers)
                {
                    o.Pose = mine.Pose;
                    o.TargetLost = mine.TargetLost;
                }
                if (Diff.Of(mine, o) is string d)
                {
                    return $"object {rules.Objects[o.Def].Name}: {d}";
                }
            }
            return null;
        }

        // Copies into want what the server does not keep up to date.
        private void Excuse(Entity want, Entity got)
        {
            want.Private.LastSeq = got.Private.LastSeq;
            if (want.Carried)
            {
                want.Pose = got.Pose;
            }
            for (int id = 0; id < want.Attrs.Length; id++)
            {
                if (confirmed.Frozen(id))
                {
                    want.Attrs[id] = got.Attrs[id];
                }
            }
        }
    }
}
