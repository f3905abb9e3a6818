using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>Checks what game code can read, in the order of tools/parity/api.go.</summary>
internal sealed class ApiDump
{
    private readonly List<AbilitySystemComponent> entities = [];
    private readonly List<uint> near = [];
    private readonly List<ActiveObject> objects = [];
    private readonly List<string> tags = [];
    private readonly List<ActiveEffect> effects = [];
    private readonly List<AbilityState> abilities = [];
    private readonly List<RunningAbility> runs = [];

    public void Check(Trace t, View view)
    {
        t.Check(view.Tick);
        AbilitySystemComponent previous = default;
        foreach (AbilitySystemComponent entity in Each(t, entities, view.GetEntities, "entity"))
        {
            t.Entity = entity.Id;
            t.Check(entity.Id);
            t.Check((long)entity.RelationTo(previous.Id));
            t.Check(view.Terrain.Sees(previous.Position, entity.Position));
            t.Check(entity.IsWall);
            t.Check(previous.HasLineOfSight(entity.Id));
            CheckComponent(t, entity, view.Rules);
            CheckLists(t, entity, view.Rules);
            previous = entity;
        }
        t.Entity = 0;
        near.Clear();
        view.GetEntitiesWithin(previous.Position, 15, near);
        foreach (uint id in near.Append(0u)) t.Check(id, nameof(View.GetEntitiesWithin));
        foreach (ActiveObject obj in Each(t, objects, view.GetObjects, "object"))
        {
            t.Item = obj.Name;
            Fields.Check(t, "gas.Object", obj);
        }
    }

    private static void CheckComponent(Trace t, AbilitySystemComponent entity, Tables rules)
    {
        t.Check(entity.Unit);
        t.Check(entity.Team);
        t.Check(entity.Position);
        t.Check(entity.Facing);
        Fields.Check(t, "gas.Motion", entity.Motion);
        t.Check(entity.Speed);
        t.Check(entity.Dead);
        t.Check(entity.RespawnTick);
        t.Check(entity.HasMotor);
        t.Check(entity.Walking);
        foreach (AttributeDef info in rules.Attributes)
        {
            t.Item = info.Name;
            t.Check(entity.HasAttribute(info.Name));
            t.Check(entity.Base(info.Name));
            t.Check(entity.Current(info.Name));
        }
    }

    private void CheckLists(Trace t, AbilitySystemComponent entity, Tables rules)
    {
        foreach (string tag in Each(t, tags, entity.GetTags, "tag"))
        {
            t.Item = tag;
            t.Check(entity.TagCount(tag));
            t.Check(tag);
        }
        foreach (ActiveEffect effect in Each(t, effects, entity.GetEffects, "effect"))
        {
            t.Item = effect.Name;
            Fields.Check(t, "gas.Effect", effect);
        }
        foreach (AbilityState ability in Each(t, abilities, entity.GetAbilities, "ability"))
        {
            t.Item = ability.Name;
            Fields.Check(t, "gas.Ability", ability);
            rules.TryGetAbility(ability.Name, out AbilityInfo info);
            Fields.Check(t, "gas.AbilityInfo", info);
        }
        foreach (RunningAbility running in Each(t, runs, entity.GetRunning, "running ability"))
        {
            t.Item = running.Name;
            Fields.Check(t, "gas.Running", running);
        }
    }

    private static IEnumerable<T> Each<T>(Trace t, List<T> list, Action<List<T>> fill, string kind)
    {
        list.Clear();
        fill(list);
        for (int i = 0; ; i++)
        {
            t.Item = kind;
            t.Check(i < list.Count, "whether there is another");
            t.Item = "";
            if (i == list.Count) yield break;
            yield return list[i];
        }
    }
}
