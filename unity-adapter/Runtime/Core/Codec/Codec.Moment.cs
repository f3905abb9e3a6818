#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class Codec
    {
        private int Hop() => r.Range(0, ChainDef.MaxHops);

        private void ReadMotion(Entity e)
        {
            e.Warps = r.UInt32();
            e.Motion = default;
            e.DropCourse();
            long end = Future();
            if (end == 0) return;
            e.Motion = new Motion { End = end, Start = Past(), From = Vec(), To = Vec() };
            int flags = r.Flags(2);
            e.Motion.Imposed = (flags & 1) != 0;
            if ((flags & 2) != 0) ReadCourse(e);
        }

        private void ReadCourse(Entity e)
        {
            for (int n = r.Count(1); n > 0; n--)
            {
                Course c = default;
                Key(ref c.Key);
                c.Key.Target = ID();
                c.Team = Team();
                c.Level = Level();
                Values(ref c.Values);
                c.Hop = Hop();
                c.Start = Past();
                c.Target = ID();
                c.Dir = Vec();
                c.Blocked = r.Flags(1) != 0;
                e.Course.Add(c);
            }
            for (int n = r.Count(MaxList); n > 0; n--) e.Contacts.Add(ID());
        }

        private void ReadPlaces(Entity e)
        {
            e.Places.Clear();
            for (int n = r.Count(rules.Places.Length), least = 0; n > 0; n--)
            {
                var place = new Place { Name = r.Range(least, rules.Places.Length - 1), At = Vec() };
                e.Places.Add(place);
                least = place.Name + 1;
            }
        }

        private void ReadVisitors(WorldObject o)
        {
            if (rules.Objects[o.Def].Watch == null) return;
            uint last = 0;
            for (int n = r.Count(MaxList); n > 0; n--)
            {
                var v = new Visitor { Entity = ID(), Crossings = r.UInt32() };
                o.Visitors.Add(v.Entity > last ? v : throw new ProtocolException($"visitor {v.Entity} is out of order"));
                last = v.Entity;
            }
        }

        // What a projectile that may home adds.
        private void ReadHoming(WorldObject o)
        {
            if (!rules.Objects[o.Def].Steers) return;
            int flags = r.Flags(2);
            o.TargetLost = (flags & 1) != 0;
            if ((flags & 2) != 0) o.Hop = Hop();
        }
    }
}
