@import dev.doorstep.policy.Durations
@import dev.doorstep.store.Fleet
@import java.util.List
@param List<Fleet.Member> members
@if(!members.isEmpty())
  <section class="card" id="nodes">
    <h2>Nodes</h2>
    <div class="scroll"><table>
      <thead><tr><th scope="col">Node</th><th scope="col">Rounds</th><th scope="col">Contact</th><th scope="col">State</th><th scope="col" class="number">Steps a second</th><th scope="col" class="number">Last sign of life</th></tr></thead>
      <tbody>
        @for(var member : members)
          <tr>
            <th scope="row">${member.name()}</th>
            <td>${member.family()}</td>
            <td>${member.contact()}</td>
            <td>${switch (member.state()) { case WORKING -> "working"; case LEFT -> "stopped"; case LOST -> "lost"; }}</td>
            <td class="number">${member.state() == Fleet.State.WORKING ? Show.decimal(member.rate()) : "–"}</td>
            <td class="number" title="${Show.minute(member.seenAt())}">${Durations.roughly(member.silence())} ago</td>
          </tr>
        @endfor
      </tbody>
    </table></div>
  </section>
@endif
