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

    public static void Check(Trace t, in AbilityEvent ev)
    {
        t.Check(ev.Name);
        t.Item = ev.Name;
        t.Check(ev.Tick);
        t.Check(ev.Entity);
        t.Check(ev.Other);
        t.Check(ev.Id);
        t.Check((long)ev.Reason);
        t.Check(ev.Value);
        t.Check(ev.Old);
        t.Check(ev.Critical);
        t.Check(ev.Predicted);
        t.Check(ev.Resumed);
        t.Check(ev.Guid);
        t.Check(ev.Position);
    }

    public void Check(Trace t, View view)
    {
        t.Check(view.Tick);
        AbilitySystemComponent previous = default;
        foreach (AbilitySystemComponent entity in Each(t, entities, view.GetEntities, "entity"))
        {
            t.Entity = entity.Id;
            t.Check(entity.Id);
            t.Check((long)entity.RelationTo(previous.Id));
            t.Check(view.Rules.LineOfSight(previous.Position, entity.Position));
            CheckComponent(t, entity, view.Rules);
            CheckHoldings(t, entity);
            CheckAbilities(t, entity, view.Rules);
            previous = entity;
        }
        t.Entity = 0;
        near.Clear();
        view.GetEntitiesWithin(previous.Position, 15, near);
        foreach (uint id in near.Append(0u)) t.Check(id, nameof(View.GetEntitiesWithin));
        foreach (ActiveObject obj in Each(t, objects, view.GetObjects, "object"))
        {
            t.Item = obj.Name;
            t.Check(obj.Id);
            t.Check(obj.Area);
            t.Check(obj.Source);
            t.Check(obj.Target);
            t.Check(obj.Start);
            t.Check(obj.End);
            t.Check(obj.Name);
            t.Check(obj.Guid);
            t.Check(obj.Position);
            t.Check(obj.Facing);
        }
    }

    private static void CheckComponent(Trace t, AbilitySystemComponent entity, Rules rules)
    {
        t.Check(entity.Unit);
        t.Check(entity.Team);
        t.Check(entity.Position);
        t.Check(entity.Facing);
        t.Check(entity.Motion.From);
        t.Check(entity.Motion.To);
        t.Check(entity.Motion.Start);
        t.Check(entity.Motion.End);
        t.Check(entity.Speed);
        t.Check(entity.Dead);
        t.Check(entity.RespawnTick);
        foreach (AttributeInfo info in rules.Attributes)
        {
            t.Item = info.Name;
            t.Check(entity.HasAttribute(info.Name));
            t.Check(entity.Base(info.Name));
            t.Check(entity.Current(info.Name));
        }
    }

    private void CheckHoldings(Trace t, AbilitySystemComponent entity)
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
            t.Check(effect.Id);
            t.Check(effect.Source);
            t.Check(effect.Level);
            t.Check(effect.Stacks);
            t.Check(effect.Start);
            t.Check(effect.End);
            t.Check(effect.NextExecution);
            t.Check(effect.Inhibited);
            t.Check(effect.Magnitude);
            t.Check(effect.Shield);
            t.Check(effect.Name);
            t.Check(effect.Guid);
        }
    }

    private void CheckAbilities(Trace t, AbilitySystemComponent entity, Rules rules)
    {
        foreach (AbilityState ability in Each(t, abilities, entity.GetAbilities, "ability"))
        {
            t.Item = ability.Name;
            t.Check(ability.Level);
            t.Check(ability.Running);
            t.Check(ability.CooldownEnd);
            t.Check(ability.CooldownLength);
            t.Check(ability.Charges);
            t.Check(ability.NextCharge);
            t.Check(ability.Name);
            rules.TryGetAbility(ability.Name, out AbilityInfo info);
            t.Check((long)info.Kind);
            t.Check(info.IsRequestable);
            t.Check(info.IsPredicted);
            t.Check((long)info.Target);
            t.Check((long)info.Relations);
            t.Check(info.MaxTargets);
            t.Check(info.ExactRange);
            t.Check(info.NeedsLineOfSight);
            t.Check(info.MaxCharges);
        }
        foreach (RunningAbility running in Each(t, runs, entity.GetRunning, "running ability"))
        {
            t.Item = running.Name;
            t.Check(running.Start);
            t.Check(running.End);
            t.Check(running.Target);
            t.Check(running.Name);
            t.Check(running.Guid);
            t.Check(running.Aim);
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
