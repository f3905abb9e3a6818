#nullable enable
using System.Collections.Generic;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>
    /// Reads a client's predicted or confirmed world, and follows it as it changes. A method that takes a list clears
    /// it and fills it, so a list that you keep costs no allocation.
    /// </summary>
    internal sealed class View
    {
        private readonly World world;

        internal View(World world) => this.world = world;

        /// <summary>The tick that the view shows.</summary>
        public long Tick => world.Tick;

        /// <summary>The game's rules.</summary>
        public Tables Rules => world.Rules;

        /// <summary>The walls of the scenes that are loaded.</summary>
        public Terrain Terrain => world.Terrain;

        /// <summary>Returns the entity with that netId, which need not exist.</summary>
        public AbilitySystemComponent Entity(uint id) => new AbilitySystemComponent(world, id);

        /// <summary>Lists the entities in order of netId.</summary>
        public void GetEntities(List<AbilitySystemComponent> into)
        {
            into.Clear();
            foreach (Entity e in world.Entities) into.Add(Entity(e.ID));
        }

        /// <summary>Lists the living entities whose bodies touch a sphere, nearest first.</summary>
        public void GetEntitiesWithin(Vec center, Value radius, List<uint> into)
        {
            into.Clear();
            world.Within(into, center.Clamp(), Value.Min(Value.Max(radius, Value.Zero), Vec.Limit));
        }

        /// <summary>Lists the projectiles and areas, oldest first.</summary>
        public void GetObjects(List<ActiveObject> into)
        {
            into.Clear();
            foreach (WorldObject o in world.Objects)
            {
                if (!o.Gone) into.Add(new ActiveObject(world, o));
            }
        }
    }
}
